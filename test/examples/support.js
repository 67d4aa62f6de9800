const { join } = require('node:path');
const { simulate } = require('../support');

const EXAMPLES = join(__dirname, '../../examples');

/** A simulator with one example pasted, and its script properties set. */
function pasted(name, properties, options = {}) {
  const gas = simulate({ ...options, files: [...(options.files ?? []), join(EXAMPLES, name)] });
  Object.assign(gas.properties, properties);
  return gas;
}

/** Calls `verify` with a new simulator for each service call of `name`, after a run that met `fault` at that call. */
function afterFaultAtEachCall(setUp, name, fault, verify) {
  const undisturbed = setUp();
  undisturbed.run(name);
  for (const at of undisturbed.calls.keys()) {
    const gas = setUp();
    const remove = gas.intercept(({ index }) => (index === at ? fault : undefined));
    try {
      gas.run(name);
    } catch (error) {
      // The script may handle the fault itself, but nothing else may go wrong.
      expect(['ExecutionKilled', 'Exception']).toContain(error.name);
    }
    remove();
    verify(gas);
  }
}

module.exports = { afterFaultAtEachCall, EXAMPLES, pasted };
