// Preloaded into a child process, to put its clock forward. See `putClockForward` in program.ts.
const { now } = Date;
const aheadMs = Number(process.env.CLOCK_AHEAD_MS);

Date.now = () => now() + aheadMs;
