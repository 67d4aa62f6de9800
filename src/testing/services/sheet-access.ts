import { refuse } from '../common/errors.js';
import type { Book } from '../sheets/book.js';
import type { Write } from '../sheets/pending-writes.js';
import type { Steps } from '../world/clock.js';
import type { Invocation } from './operation.js';

export function readBook<Result>(call: Invocation, read: (book: Book) => Result, cells = 0): Steps<Result> {
  return call.world.taking(latencyOf(call, cells), () => {
    flushAsRead(call);
    return read(call.execution.writes.view());
  });
}

export function writeBook(call: Invocation, write: Write, cells = 0): Steps<void> {
  const { world, execution, name } = call;
  if (execution.kind === 'cell') refuse(`You do not have permission to call ${name}.`);
  return world.taking(latencyOf(call, cells), () => execution.writes.add(write));
}

export function flushAsRead({ world, execution }: Invocation): void {
  if (world.platform.readsFlushWrites) execution.writes.flush();
}

function latencyOf({ world }: Invocation, cells: number): number {
  const { sheetCall, sheetCell } = world.settings.latency;
  return sheetCall + sheetCell * cells;
}
