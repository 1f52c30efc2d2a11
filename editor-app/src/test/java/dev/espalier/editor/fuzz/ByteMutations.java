package dev.espalier.editor.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;

/** Damage that knows nothing of a format. */
final class ByteMutations {
    private static final List<Long> EDGES = List.of(
            0L,
            1L,
            2L,
            127L,
            128L,
            255L,
            4096L,
            65_536L,
            300_000L,
            2_000_000L,
            (1L << 24) - 2,
            1L << 24,
            (1L << 25) - 4,
            (1L << 31) - 1,
            1L << 31,
            (1L << 32) - 1,
            Long.MAX_VALUE,
            -1L);

    private ByteMutations() {}

    static byte[] mutate(byte[] bytes, Dice dice) {
        int at = dice.below(bytes.length);
        int length = Math.min(bytes.length - at, 1 + dice.below(dice.oneIn(4) ? 200 : 4));
        int one = Math.min(1, length);
        byte old = one == 0 ? 0 : bytes[at];
        int other = dice.below(bytes.length - length);
        return switch (dice.below(12)) {
            case 0 -> splice(bytes, at, one, (byte) (old ^ 1 << dice.below(8)));
            case 1 -> splice(bytes, at, one, (byte) dice.below(256));
            case 2, 3 -> splice(bytes, at, one, (byte) dice.below(10));
            case 4 -> splice(bytes, at, one, (byte) (old + (dice.oneIn(2) ? 1 : -1)));
            case 5, 6 -> splice(bytes, at, one, varint(dice.pick(EDGES)));
            case 7 ->
                splice(
                        bytes,
                        at,
                        Math.min(4, bytes.length - at),
                        ByteBuffer.allocate(4)
                                .order(ByteOrder.LITTLE_ENDIAN)
                                .putInt(dice.pick(EDGES).intValue())
                                .array());
            case 8 -> splice(bytes, at, dice.oneIn(8) ? bytes.length - at : length);
            case 9 -> splice(bytes, at, length, Arrays.copyOfRange(bytes, other, other + length));
            case 10 -> splice(bytes, at, 0, Arrays.copyOfRange(bytes, other, other + length));
            default ->
                splice(
                        bytes,
                        at,
                        0,
                        new String(bytes, at, Math.min(length, 4), ISO_8859_1)
                                .repeat(dice.many())
                                .getBytes(ISO_8859_1));
        };
    }

    static byte[] splice(byte[] bytes, int at, int removed, byte... added) {
        return ByteBuffer.allocate(bytes.length - removed + added.length)
                .put(bytes, 0, at)
                .put(added)
                .put(bytes, at + removed, bytes.length - at - removed)
                .array();
    }

    static byte[] varint(long number) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        long left = number;
        for (; (left & ~0x7fL) != 0; left >>>= 7) {
            out.write((int) (left | 0x80));
        }
        out.write((int) left);
        return out.toByteArray();
    }
}
