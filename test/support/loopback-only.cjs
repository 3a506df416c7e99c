// Loaded into every test and every CLI that a test starts: any host but loopback is refused.
const net = require('node:net');

const LOOPBACK = /^(localhost|127\.\d+\.\d+\.\d+|\[?::1\]?)$/;
const { connect } = net.Socket.prototype;

function hostOf(args) {
  const [first, second] = Array.isArray(args[0]) ? args[0] : args;
  if (typeof first === 'object') return first.path ? undefined : first.host;
  return typeof second === 'string' ? second : undefined;
}

net.Socket.prototype.connect = function connectToLoopback(...args) {
  const host = hostOf(args) ?? 'localhost';
  if (!LOOPBACK.test(host)) throw new Error(`Tests may reach only loopback, not ${host}.`);
  return connect.apply(this, args);
};
