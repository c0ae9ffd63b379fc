import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';

/** Numbers from 0 up to 1, the same for the same seed on every machine. The streams of a seed never overlap. */
export function seededRandom(seed: number, stream = 0): () => number {
  const generator = xoroshiro128plus(seed);
  // The first numbers of nearby seeds are alike.
  for (let i = 0; i <= stream; i++) generator.jump();
  return () => uniformFloat64(generator);
}
