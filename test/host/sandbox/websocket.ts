// As much of RFC 6455 as a browser on loopback needs. Unlike event streams, sockets have no limit of six per host.
import { createHash } from "node:crypto";
import type { IncomingMessage } from "node:http";
import type { Duplex } from "node:stream";

const HANDSHAKE_SUFFIX = "258EAFA5-E914-47DA-95CA-C5AB0DC85B11";
const FINAL = 0x80;
const TEXT = 0x1;
const CLOSE = 0x8;

function header(opcode: number, length: number): Buffer {
  if (length < 126) return Buffer.from([FINAL | opcode, length]);
  if (length < 0x10000) return Buffer.from([FINAL | opcode, 126, length >> 8, length & 0xff]);
  const bytes = Buffer.alloc(10, Buffer.from([FINAL | opcode, 127]));
  bytes.writeBigUInt64BE(BigInt(length), 2);
  return bytes;
}

/** Undefined until the whole frame has come. A browser masks all that it sends. */
function readFrame(bytes: Buffer): { final: boolean; opcode: number; payload: Uint8Array; end: number } | undefined {
  if (bytes.length < 2) return undefined;
  const short = bytes.readUInt8(1) & 0x7f;
  const mask = 2 + (short === 126 ? 2 : short === 127 ? 8 : 0);
  if (bytes.length < mask) return undefined;
  const length = short === 126 ? bytes.readUInt16BE(2) : short === 127 ? Number(bytes.readBigUInt64BE(2)) : short;
  const end = mask + 4 + length;
  if (bytes.length < end) return undefined;
  const payload = bytes.subarray(mask + 4, end).map((byte, index) => byte ^ bytes.readUInt8(mask + (index % 4)));
  return { final: bytes.readUInt8(0) >= FINAL, opcode: bytes.readUInt8(0) & 0xf, payload, end };
}

/** Completes the handshake, and gives the function that sends. */
export function acceptSocket(request: IncomingMessage, socket: Duplex, receive: (text: string) => void) {
  const key = request.headers["sec-websocket-key"] ?? "";
  const accept = createHash("sha1")
    .update(key + HANDSHAKE_SUFFIX)
    .digest("base64");
  const headers = ["Upgrade: websocket", "Connection: Upgrade", `Sec-WebSocket-Accept: ${accept}`];
  socket.write(["HTTP/1.1 101 Switching Protocols", ...headers, "", ""].join("\r\n"));

  let unread = Buffer.alloc(0);
  const fragments: Uint8Array[] = [];
  socket.on("end", () => socket.destroy());
  socket.on("data", (chunk: Buffer) => {
    unread = Buffer.concat([unread, chunk]);
    for (let frame = readFrame(unread); frame; frame = readFrame(unread)) {
      unread = unread.subarray(frame.end);
      if (frame.opcode === CLOSE) return void socket.end(header(CLOSE, 0));
      if (frame.opcode > CLOSE) continue;
      fragments.push(frame.payload);
      if (frame.final) receive(Buffer.concat(fragments.splice(0)).toString());
    }
  });

  return (text: string): void => {
    const payload = Buffer.from(text);
    if (socket.writable) socket.write(Buffer.concat([header(TEXT, payload.length), payload]));
  };
}
