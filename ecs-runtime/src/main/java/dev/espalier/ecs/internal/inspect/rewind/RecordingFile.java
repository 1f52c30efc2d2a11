package dev.espalier.ecs.internal.inspect.rewind;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.error.EcsException.Reason;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.reflect.internal.io.HeapBudget;
import dev.espalier.reflect.internal.io.HeapSpace;
import dev.espalier.reflect.internal.io.ResourceLimit;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.CRC32C;

/** Reads and writes recording files, which docs/reference/file-formats.md describes. Any thread. */
public final class RecordingFile {
    public static final String NAME = "recording";
    public static final String ENDING = ".rewind";
    /** The newest version. A recording without subclasses, collection classes or shared objects is written as 1. */
    public static final int VERSION = 2;

    private static final byte[] MAGIC = {(byte) 0x89, 'E', 'S', 'R', '\r', '\n', 0x1a, '\n'};
    private static final int TELLING = 4;
    private static final int LENGTH_AT = 12;
    private static final int HEADER = 20;

    private RecordingFile() {}

    /** Whether a file starts as a recording does. One that cannot be read does not. */
    public static boolean matches(Path file) {
        // Looking into a pipe would take its first bytes from whoever reads it next.
        if (!Files.isRegularFile(file)) {
            return false;
        }
        try (InputStream in = Files.newInputStream(file)) {
            return matches(in.readNBytes(TELLING));
        } catch (IOException unreadable) {
            return false;
        }
    }

    public static boolean matches(byte[] bytes) {
        return bytes.length >= TELLING && Arrays.equals(bytes, 0, TELLING, MAGIC, 0, TELLING);
    }

    public static byte[] write(Recording recording) {
        RecordingOutput head = new RecordingOutput();
        head.string(recording.world());
        head.string(recording.engine());
        head.varint(recording.size());
        byte[] start = head.drain();
        // Sized exactly, since a recording may take much of the memory that there is.
        long length = (long) HEADER + start.length + Integer.BYTES;
        long next = 0;
        for (RecordingFrame frame : recording.frames()) {
            length += headOf(frame, next, head).length + frame.bytes().length;
            next = frame.tick() + 1;
        }
        if (length > ResourceLimit.FILE_SIZE.value()) {
            throw new EcsException(
                    Reason.TOO_LARGE, "cannot save: " + ResourceLimit.FILE_SIZE.refusal("the recording"));
        }
        HeapBudget.charge(length);
        ByteBuffer file = ByteBuffer.allocate((int) length).order(ByteOrder.LITTLE_ENDIAN);
        file.put(MAGIC).putInt(recording.version()).putLong(length).put(start);
        next = 0;
        for (RecordingFrame frame : recording.frames()) {
            file.put(headOf(frame, next, head)).put(frame.bytes());
            next = frame.tick() + 1;
        }
        return file.putInt(checksum(file.array())).array();
    }

    private static byte[] headOf(RecordingFrame frame, long next, RecordingOutput out) {
        out.varint(frame.tick() - next);
        out.u8(frame.key() ? 1 : 0);
        out.varint(frame.bytes().length);
        return out.drain();
    }

    private static int checksum(byte[] file) {
        CRC32C sum = new CRC32C();
        sum.update(file, 0, file.length - Integer.BYTES);
        return (int) sum.getValue();
    }

    /** Reads a file of at most the size that an archive may have. */
    public static Recording read(Path file, String name) {
        return read(ArchiveFiles.read(file), name);
    }

    /** Checks the file and splits it into ticks, which are decoded on demand. Errors start with the name. */
    public static Recording read(byte[] bytes, String name) {
        String what = name + ": the recording";
        checkEnvelope(bytes, name, what);
        RecordingInput in = new RecordingInput(bytes, HEADER, bytes.length - Integer.BYTES, what);
        int version = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getInt(MAGIC.length);
        String world = in.string();
        String engine = in.string();
        int count = in.count();
        in.require(count > 0, "it has no ticks");
        try {
            List<RecordingFrame> frames = new ArrayList<>();
            for (long next = 0; frames.size() < count; ) {
                long tick = next + in.varint();
                boolean key = in.upTo(1, "a tick's flag") == 1;
                in.require(tick >= next && tick < Long.MAX_VALUE, "a tick is out of range");
                in.require(key || !frames.isEmpty(), "the first tick is not whole");
                frames.add(new RecordingFrame(tick, key, version, in.block()));
                next = tick + 1;
            }
            in.requireEnd();
            return new Recording(world, engine, frames);
        } catch (OutOfMemoryError e) {
            throw new EcsException(Reason.TOO_LARGE, HeapSpace.refusal(what), e);
        }
    }

    private static void checkEnvelope(byte[] bytes, String name, String what) {
        if (!matches(bytes)) {
            throw new EcsException(Reason.BAD_ARCHIVE, name + ": this is not a recording");
        }
        ByteBuffer file = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        String fault = null;
        if (bytes.length < HEADER + Integer.BYTES) {
            fault = "is cut off after " + bytes.length + " bytes";
        } else if (!Arrays.equals(bytes, 0, MAGIC.length, MAGIC, 0, MAGIC.length)) {
            fault = "is damaged, perhaps by a copy that changed its line ends; tell git that *" + ENDING + " is binary";
        } else if (Integer.compareUnsigned(file.getInt(MAGIC.length), VERSION) > 0) {
            throw new EcsException(
                    Reason.TOO_NEW,
                    what + " has format version " + Integer.toUnsignedString(file.getInt(MAGIC.length))
                            + ", and this release reads only up to " + VERSION + "; update Espalier");
        } else if (file.getLong(LENGTH_AT) != bytes.length) {
            fault = "is cut off or damaged: it has " + bytes.length + " bytes of " + file.getLong(LENGTH_AT);
        } else if (file.getInt(MAGIC.length) == 0 || file.getInt(bytes.length - Integer.BYTES) != checksum(bytes)) {
            fault = "is damaged: its checksum is wrong";
        }
        if (fault != null) {
            throw new EcsException(Reason.BAD_ARCHIVE, what + " " + fault);
        }
    }

    /** Reads every tick and makes a world of it, as the editor would. Refuses at the first fault, with the name. */
    public static void validate(Recording recording, String name) {
        RecordingPlayback playback = new RecordingPlayback(recording);
        PlaybackWorld mirror = new PlaybackWorld();
        try {
            for (int index = 0; index < recording.size(); index++) {
                mirror.show(playback.frame(index));
            }
        } catch (EcsException e) {
            throw new EcsException(e.reason(), name + ": " + e.getMessage(), e);
        } finally {
            mirror.world().close();
        }
    }

    /** What a recording holds at its last tick. */
    public static ArchiveFiles.Info info(Recording recording) {
        TickSnapshot last = new RecordingPlayback(recording).at(recording.last());
        Schema schema = last.schema();
        Map<String, Integer> pools = new TreeMap<>();
        for (String key : last.keys(TickSnapshot.POOL, last)) {
            String name = key.substring(TickSnapshot.POOL.length());
            TypeDef type = schema.find(name);
            pools.put(type == null ? name : schema.nameOf(type), last.table(key).size());
        }
        int entities = (int) Arrays.stream(last.handles()).filter(it -> it != 0).count();
        return new ArchiveFiles.Info(NAME, recording.version(), entities, pools, 0);
    }
}
