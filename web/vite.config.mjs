import { defineConfig } from 'vite';

export default defineConfig({
  root: import.meta.dirname,
  base: '/workbench/',
  logLevel: 'warn',
  build: {
    outDir: '../dist/web',
    emptyOutDir: true,
    assetsDir: '',
    modulePreload: false,
    license: { fileName: 'licenses.txt' },
  },
});
