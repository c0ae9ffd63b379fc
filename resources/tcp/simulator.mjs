// A world in another program: a cart that can be pushed. Copy this folder, and change the world to yours.
//
//   npm install protobufjs
//   masterplan run .        # listens on port 8080
//   node simulator.mjs      # in a second terminal; another port is its argument
import { connect } from 'node:net';
import { fileURLToPath } from 'node:url';
import protobuf from 'protobufjs';

const FRAME_MS = 100;
// The names are those in agent.replicode. The ids are ours to choose.
const [CART, POSITION, PUSH] = [1, 2, 3];

let position = 10;
let frames;

const schema = fileURLToPath(new URL('tcp-message.proto', import.meta.url));
const TCPMessage = protobuf.loadSync(schema).lookupType('TCPMessage');
const { SETUP, DATA, START } = TCPMessage.Type;
const socket = connect(Number(process.argv[2] ?? 8080), '127.0.0.1').setNoDelay();

function send(message) {
  const bytes = TCPMessage.encode(message).finish();
  const length = Buffer.alloc(8);
  length.writeBigUInt64LE(BigInt(bytes.length));
  socket.write(Buffer.concat([length, bytes]));
}

// Nothing asks for a frame. The pause between two is the agent's time to answer the first.
function sendFrame() {
  const data = Buffer.alloc(8);
  data.writeDoubleLE(position);
  const metaData = { entityID: CART, ID: POSITION, dimensions: [1] };
  send({ messageType: DATA, dataMessage: { variables: [{ metaData, data }] } });
}

// On the real clock a frame must be there when the agent's begins, so ours are half a frame ahead.
function start() {
  sendFrame();
  frames = setInterval(sendFrame, FRAME_MS);
}

function receive({ messageType, dataMessage }) {
  if (messageType === START) frames ??= setTimeout(start, FRAME_MS / 2);
  for (const { metaData, data } of dataMessage?.variables ?? []) {
    if (metaData.ID !== PUSH) continue;
    position += data.readDoubleLE();
    console.log(`The cart is pushed to ${position}.`);
  }
}

let unread = Buffer.alloc(0);
socket.on('data', (chunk) => {
  unread = Buffer.concat([unread, chunk]);
  while (unread.length >= 8) {
    const end = 8 + Number(unread.readBigUInt64LE());
    if (unread.length < end) break;
    receive(TCPMessage.decode(unread.subarray(8, end)));
    unread = unread.subarray(end);
  }
});
socket.on('error', (error) => console.error(`No agent to talk to: ${error.message}`));
socket.on('close', () => clearInterval(frames));

send({
  messageType: SETUP,
  setupMessage: {
    entities: { cart: CART },
    objects: { position: POSITION },
    commands: { push: PUSH },
    commandDescriptions: [{ name: 'push', description: { entityID: CART, ID: PUSH, dimensions: [1] } }],
  },
});
