package dev.espalier.reflect.internal.mapping;

import dev.espalier.reflect.value.Value;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Random;

/**
 * Converts the state of a {@link Random} to and from text: its seed, and any cached Gaussian number. Only the
 * serial form, which the JDK specifies, exposes these. No bytes from a file are deserialised: only three
 * primitive fields are put into the serial form of a new instance.
 */
final class RandomState {
    /** A flag, a double and a long, and then the byte that ends the class's data. */
    private static final int TAIL = 1 + Double.BYTES + Long.BYTES + 1;

    private RandomState() {}

    static String of(Random random) {
        ByteBuffer fields = fields(serialize(random));
        boolean holdsGaussian = fields.get() != 0;
        double gaussian = fields.getDouble();
        return fields.getLong() + (holdsGaussian ? " " + Value.of(gaussian) : "");
    }

    @SuppressWarnings("BanSerializableRead") // The stream is our own.
    static Random toRandom(String state) {
        String[] parts = state.strip().split(" ", 2);
        byte[] form = serialize(new Random(0));
        fields(form)
                .put((byte) (parts.length - 1))
                .putDouble(parts.length > 1 ? Double.parseDouble(parts[1]) : 0)
                .putLong(Long.parseLong(parts[0]));
        try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(form))) {
            return (Random) in.readObject();
        } catch (IOException | ClassNotFoundException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
    }

    private static ByteBuffer fields(byte[] form) {
        return ByteBuffer.wrap(form).position(form.length - TAIL);
    }

    private static byte[] serialize(Random random) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(random);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }
}
