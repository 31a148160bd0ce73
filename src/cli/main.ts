#!/usr/bin/env node
console.error('docstitch has no commands');
