/** Of an even number of values, the higher middle one: a figure that some run really had. */
const median = (values) => [...values].sort((a, b) => a - b)[Math.floor(values.length / 2)];

module.exports = { median };
