declare module 'opencc-js/dict/TSCharacters' {
  /** Pairs of a traditional character and its simplified forms: `發 发|髮 发`. */
  const pairs: string;
  export default pairs;
}
