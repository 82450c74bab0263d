export function slotOf(key: string): number {
  const masters = 3;
  return crc16(Buffer.from(key)) % masters;
}

// CRC16, in the XMODEM variant that Redis uses.
function crc16(bytes: Uint8Array): number {
  let crc = 0;
  for (const byte of bytes) {
    crc ^= byte << 8;
    for (let bit = 0; bit < 8; bit++) crc = (crc & 0x8000 ? (crc << 1) ^ 0x1021 : crc << 1) & 0xffff;
  }
  return crc;
}
