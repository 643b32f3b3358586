import { expect, onTestFinished, test, vi } from 'vitest';
import { throttled } from '../../web/src/ui/context';

test('a summary that is read just before a panel’s late update is read again after it', () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  const { signal } = new AbortController();
  const seen = { run: 0, panel: 0, summary: 0 };
  const summarize = throttled({ signal, summarize: () => undefined }, 500, () => {
    seen.summary = seen.panel;
  });
  const plot = throttled({ signal, summarize }, 120, () => {
    seen.panel = seen.run;
  });
  // The last frame comes within both intervals, and the summary's ends first.
  for (const pause of [450, 10, 2000]) {
    seen.run++;
    plot();
    summarize();
    vi.advanceTimersByTime(pause);
  }
  expect(seen).toEqual({ run: 3, panel: 3, summary: 3 });
});
