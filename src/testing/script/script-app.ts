import type { Schedule, TriggerData } from '../common/protocol.js';
import type { Bridge, Method } from './bridge.js';

export function createScriptApp(bridge: Bridge): object {
  return {
    newTrigger(handler: string) {
      bridge.call('ScriptApp.newTrigger', [handler]);
      return { timeBased: () => createClockBuilder(bridge, { handler }) };
    },
    getProjectTriggers: () =>
      bridge.realm.list(bridge.call<TriggerData[]>('ScriptApp.getProjectTriggers'), createTrigger),
    deleteTrigger: (trigger?: { getUniqueId?(): string }) =>
      bridge.call('ScriptApp.deleteTrigger', [trigger?.getUniqueId?.()]),
  };
}

function createClockBuilder(bridge: Bridge, schedule: Schedule): object {
  const builder: Record<string, Method> = {
    create: () => createTrigger(bridge.call('ClockTriggerBuilder.create', [schedule])),
  };
  for (const setting of ['everyMinutes', 'everyHours', 'everyDays', 'atHour', 'after'] as const) {
    builder[setting] = (value) => {
      schedule[setting] = Number(value);
      return builder;
    };
  }
  return builder;
}

function createTrigger({ id, handler }: TriggerData): object {
  return { getUniqueId: () => id, getHandlerFunction: () => handler };
}
