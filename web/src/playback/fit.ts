/** A radius about the origin that holds nine bodies in ten, with room to spare. */
export function fitRadius(positions: Float64Array): number {
  const count = positions.length / 3;
  const distances = Float64Array.from({ length: Math.min(count, 2000) }, (_, i) => {
    const at = 3 * Math.floor(i * Math.max(1, count / 2000));
    return Math.hypot(positions[at], positions[at + 1], positions[at + 2]);
  }).sort();
  return 1.5 * distances[Math.ceil(0.9 * (distances.length - 1))] || 1;
}
