package dev.espalier.editor.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.zip.CRC32C;

/** Damage inside a pack's sections or a recording's frames, with the lengths and the checksum made right again. */
final class BinaryMutations {
    private static final int HEADER = 20;
    private static final int LENGTH_AT = 12;

    /** A section or a frame, without its length. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Part(byte[] head, byte[] body) {}

    private BinaryMutations() {}

    static byte[] pack(byte[] file, Dice dice) {
        ByteBuffer in = ByteBuffer.wrap(file, HEADER, file.length - HEADER - 4).order(ByteOrder.LITTLE_ENDIAN);
        List<Part> sections = new ArrayList<>();
        while (in.hasRemaining()) {
            sections.add(new Part(take(in, 5), take(in, in.getInt())));
        }
        mutate(sections, true, dice);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.write(file, 0, HEADER);
        for (Part section : sections) {
            out.writeBytes(section.head);
            out.writeBytes(ByteBuffer.allocate(4)
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .putInt(section.body.length)
                    .array());
            out.writeBytes(section.body);
        }
        return sealed(out);
    }

    static byte[] recording(byte[] file, Dice dice) {
        ByteBuffer in = ByteBuffer.wrap(file, HEADER, file.length - HEADER - 4);
        take(in, varint(in));
        take(in, varint(in));
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.write(file, 0, in.position());
        List<Part> frames = new ArrayList<>();
        for (int left = varint(in); left > 0; left--) {
            frames.add(new Part(new byte[] {(byte) varint(in), in.get()}, take(in, varint(in))));
        }
        mutate(frames, false, dice);
        out.writeBytes(ByteMutations.varint(frames.size()));
        for (Part frame : frames) {
            out.writeBytes(frame.head);
            out.writeBytes(ByteMutations.varint(frame.body.length));
            out.writeBytes(frame.body);
        }
        return sealed(out);
    }

    private static void mutate(List<Part> parts, boolean pack, Dice dice) {
        for (int left = 1 + dice.below(2); left > 0; left--) {
            int at = !pack && dice.oneIn(2) ? 0 : dice.below(parts.size());
            Part part = parts.get(at);
            switch (dice.below(20)) {
                case 0 -> parts.remove(at);
                case 1 -> parts.add(dice.below(parts.size()), part);
                case 2 -> parts.set(at, new Part(ByteMutations.mutate(part.head, dice), part.body));
                case 3, 4, 5, 6, 7, 8, 9 -> parts.set(at, new Part(part.head, string(part.body, pack, dice)));
                default -> parts.set(at, new Part(part.head, ByteMutations.mutate(part.body, dice)));
            }
        }
    }

    /** Finds what looks like a string after its length, and changes both. Long ones, which hold JSON, are likelier. */
    private static byte[] string(byte[] body, boolean pack, Dice dice) {
        List<int[]> found = new ArrayList<>();
        for (int at = 0; at + 5 < body.length; at++) {
            ByteBuffer in = ByteBuffer.wrap(body).position(at);
            int length = varint(in) >> (pack ? 1 : 0);
            int end = in.position();
            while (end < body.length && body[end] >= ' ') {
                end++;
            }
            if (length > 1 && length <= end - in.position()) {
                found.addAll(Collections.nCopies(Math.min(20, 1 + length / 50), new int[] {at, in.position(), length}));
                at = in.position() + length - 1;
            }
        }
        if (found.isEmpty()) {
            return ByteMutations.mutate(body, dice);
        }
        int[] it = dice.pick(found);
        int[] other = dice.pick(found);
        byte[] now = (dice.oneIn(5)
                        ? new String(body, other[1], other[2], UTF_8)
                        : JsonMutations.mutate(new String(body, it[1], it[2], UTF_8), dice))
                .getBytes(UTF_8);
        byte[] length = ByteMutations.varint(pack ? 2L * now.length + 1 : now.length);
        return ByteMutations.splice(body, it[0], it[1] + it[2] - it[0], ByteMutations.splice(now, 0, 0, length));
    }

    private static byte[] sealed(ByteArrayOutputStream out) {
        ByteBuffer file = ByteBuffer.wrap(Arrays.copyOf(out.toByteArray(), out.size() + 4))
                .order(ByteOrder.LITTLE_ENDIAN)
                .putLong(LENGTH_AT, out.size() + 4L);
        CRC32C sum = new CRC32C();
        sum.update(file.array(), 0, out.size());
        return file.putInt(out.size(), (int) sum.getValue()).array();
    }

    private static byte[] take(ByteBuffer in, int length) {
        byte[] bytes = new byte[length];
        in.get(bytes);
        return bytes;
    }

    private static int varint(ByteBuffer in) {
        int number = 0;
        for (int shift = 0, next = -1; next < 0 && shift < 28; shift += 7) {
            next = in.get();
            number |= (next & 0x7f) << shift;
        }
        return number;
    }
}
