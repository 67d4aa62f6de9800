import { join } from 'node:path';
import { clearTimeout, setTimeout } from 'node:timers';
import { MessageChannel, Worker } from 'node:worker_threads';
import type { Source } from '../common/protocol.js';
import { Channel, type ChannelEnd, type Report, type Resume, type Start } from './channel.js';

const LONGEST_SILENCE_SECONDS = 60;
const IDLE_MS = 2000;
// Thirty young heaps of the default size would take most of a gigabyte.
const RESOURCE_LIMITS = { maxYoungGenerationSizeMb: 4 };

/** A thread that runs one execution at a time. A script blocks in a service call, so each needs a stack of its own. */
export class ScriptThread {
  private readonly worker: Worker;
  private readonly channel: Channel<Start | Resume, Report>;
  private sources: Source[] | undefined;

  constructor() {
    const { port1, port2 } = new MessageChannel();
    const counters = new Int32Array(new SharedArrayBuffer(8));
    const workerData: ChannelEnd = { port: port2, counters, side: 1 };
    this.channel = new Channel({ port: port1, counters, side: 0 });
    this.worker = new Worker(join(__dirname, 'script-worker.js'), {
      workerData,
      transferList: [port2],
      execArgv: [],
      resourceLimits: RESOURCE_LIMITS,
    });
    this.worker.unref();
  }

  start(sources: Source[], start: Start): Report {
    const message = sources === this.sources ? start : { ...start, sources };
    this.sources = sources;
    return this.exchange(message);
  }

  /** Lets the script run until its next service call or its end. */
  exchange(message: Start | Resume): Report {
    this.channel.send(message);
    const report = this.channel.receive(LONGEST_SILENCE_SECONDS * 1000);
    if (report) return report;
    throw new Error(`A script ran for ${LONGEST_SILENCE_SECONDS} s of real time without calling a service.`);
  }

  stop(): void {
    void this.worker.terminate();
  }
}

// Starting a thread costs far more than an execution, so all simulators share them.
const idle: ScriptThread[] = [];
let cleanup: NodeJS.Timeout | undefined;

/** Starts threads ahead of need, so that they start up in parallel. */
export function reserveThreads(count: number): void {
  while (idle.length < count) idle.unshift(new ScriptThread());
}

export function takeThread(): ScriptThread {
  return idle.pop() ?? new ScriptThread();
}

export function returnThread(thread: ScriptThread): void {
  idle.push(thread);
}

/** Jest loads this module anew for each test file, so threads that stayed would pile up. */
export function stopThreadsWhenIdle(): void {
  clearTimeout(cleanup);
  cleanup = setTimeout(() => {
    for (const thread of idle.splice(0)) thread.stop();
  }, IDLE_MS).unref();
}
