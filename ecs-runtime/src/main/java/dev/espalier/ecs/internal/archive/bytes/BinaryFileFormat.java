package dev.espalier.ecs.internal.archive.bytes;

import dev.espalier.ecs.error.EcsException.Reason;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.zip.CRC32C;

/** What surrounds the body of a binary file: a signature, a version and the length before it, and a checksum after. */
public final class BinaryFileFormat {
    /** This many bytes of a signature tell the formats apart, and survive a conversion of line ends. */
    public static final int PREFIX = 4;

    private static final int VERSION_AT = 8;
    private static final int LENGTH_AT = 12;
    private static final int HEADER = 20;

    /** The bytes that a file has besides its body. */
    public static final int OVERHEAD = HEADER + Integer.BYTES;

    private final byte[] signature;
    private final String ending;
    private final int newestVersion;

    /** {@code letter} is the one byte in which the signatures differ. */
    public BinaryFileFormat(char letter, String ending, int newestVersion) {
        signature = new byte[] {(byte) 0x89, 'E', 'S', (byte) letter, '\r', '\n', 0x1a, '\n'};
        this.ending = ending;
        this.newestVersion = newestVersion;
    }

    /** Whether the bytes start as such a file does, even if they are truncated or their line ends were converted. */
    public boolean matches(byte[] bytes) {
        int length = Math.min(bytes.length, PREFIX);
        return length > 0 && Arrays.equals(bytes, 0, length, signature, 0, length);
    }

    public byte[] write(int version, ByteWriter body) {
        ByteWriter file = new ByteWriter();
        file.append(signature);
        file.int32(version).int64(body.size() + OVERHEAD).append(body);
        byte[] bytes = file.int32(0).toArray();
        numbers(bytes).putInt(bytes.length - Integer.BYTES, checksum(bytes));
        return bytes;
    }

    /** Checks a file's signature, version, length and checksum, and returns a reader of its body. */
    public ByteReader open(byte[] bytes, String subject, ByteReader.Refusals refusals) {
        ByteBuffer file = numbers(bytes);
        String fault;
        if (bytes.length < OVERHEAD) {
            fault = "cut off after " + bytes.length + " bytes";
        } else if (!Arrays.equals(bytes, 0, signature.length, signature, 0, signature.length)) {
            fault = "damaged, perhaps by a copy that changed its line ends; tell git that *" + ending + " is binary";
        } else if (Integer.compareUnsigned(versionOf(bytes), newestVersion) > 0) {
            throw refusals.of(
                    Reason.TOO_NEW,
                    subject + " has format version " + Integer.toUnsignedString(versionOf(bytes))
                            + ", which is newer than this release reads (" + newestVersion + "); update Espalier");
        } else if (file.getLong(LENGTH_AT) != bytes.length) {
            long length = file.getLong(LENGTH_AT);
            fault = (length > bytes.length ? "cut off" : "damaged") + ": it has " + bytes.length
                    + " bytes and should have " + length;
        } else if (versionOf(bytes) == 0 || file.getInt(bytes.length - Integer.BYTES) != checksum(bytes)) {
            fault = "damaged: its checksum is wrong";
        } else {
            return new ByteReader(bytes, HEADER, bytes.length - Integer.BYTES, subject, refusals);
        }
        throw refusals.of(Reason.BAD_ARCHIVE, subject + " is " + fault);
    }

    /** In a series of such files, where the one that starts here ends; -1 if it is not all there. */
    public int endOfFirst(byte[] series, int from) {
        long length = series.length - from < OVERHEAD ? 0 : numbers(series).getLong(from + LENGTH_AT);
        return length >= OVERHEAD && length <= series.length - from ? from + (int) length : -1;
    }

    /** The version of a file that {@link #open} has accepted. */
    public static int versionOf(byte[] bytes) {
        return numbers(bytes).getInt(VERSION_AT);
    }

    private static ByteBuffer numbers(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    private static int checksum(byte[] file) {
        CRC32C sum = new CRC32C();
        sum.update(file, 0, file.length - Integer.BYTES);
        return (int) sum.getValue();
    }
}
