/** Vite's own declarations bring in the DOM, which the engine is checked without. */
declare module '*?raw' {
  const text: string;
  export default text;
}
