// Runs before any test. A zone far from UTC shows up dates that are read as local time.
module.exports = () => {
  process.env.TZ = 'Asia/Tokyo';
};
