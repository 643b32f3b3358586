declare module '*/engine-threads.cjs' {
  const glue: import('./start').Glue;
  export default glue;
}

declare module '*/engine-light.js' {
  const glue: import('./start').Glue;
  export default glue;
}
