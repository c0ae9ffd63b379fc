declare module '*.replicode?raw' {
  const text: string;
  export default text;
}

declare module '*.world?raw' {
  const text: string;
  export default text;
}
