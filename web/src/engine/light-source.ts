/** Where the light module's bytes are. The bundler replaces this file, as it does wasm-source.ts. */
export function lightSource(): { url: URL } {
  return { url: new URL('../../generated/engine-light.wasm', import.meta.url) };
}
