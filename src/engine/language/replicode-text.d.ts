declare module '*.replicode?raw' {
  const text: string;
  export default text;
}
