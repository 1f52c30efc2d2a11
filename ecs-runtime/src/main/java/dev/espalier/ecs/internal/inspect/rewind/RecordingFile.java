package dev.espalier.ecs.internal.inspect.rewind;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.error.EcsException.Reason;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.archive.bytes.BinaryFileFormat;
import dev.espalier.ecs.internal.archive.bytes.ByteReader;
import dev.espalier.ecs.internal.archive.bytes.ByteWriter;
import dev.espalier.reflect.internal.io.HeapSpace;
import dev.espalier.reflect.internal.io.ResourceLimit;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Reads and writes recording files, which docs/reference/file-formats.md describes. Any thread. */
public final class RecordingFile {
    public static final String NAME = "recording";
    public static final String ENDING = ".rewind";
    /** The newest version. A saved recording is written as 3, without pictures as 2, and also without subclasses, collection classes or shared objects as 1. */
    public static final int VERSION = RecordingJournal.VERSION;

    static final int WITH_PICTURES = 3;

    static final BinaryFileFormat FILE = new BinaryFileFormat('R', ENDING, VERSION);

    private RecordingFile() {}

    /** Whether a file starts as a recording does. One that cannot be read does not. */
    public static boolean matches(Path file) {
        // Looking into a pipe would take its first bytes from whoever reads it next.
        if (!Files.isRegularFile(file)) {
            return false;
        }
        try (InputStream in = Files.newInputStream(file)) {
            return matches(in.readNBytes(BinaryFileFormat.PREFIX));
        } catch (IOException unreadable) {
            return false;
        }
    }

    public static boolean matches(byte[] bytes) {
        return bytes.length >= BinaryFileFormat.PREFIX && FILE.matches(bytes);
    }

    public static byte[] write(Recording recording) {
        ByteWriter out = new ByteWriter();
        out.utf8(recording.world());
        out.utf8(recording.engine());
        boolean hasPictures = !recording.pictures().isEmpty();
        if (hasPictures) {
            out.u8(recording.frameVersion());
        }
        out.varint(recording.size());
        long next = 0;
        for (RecordingFrame frame : recording.frames()) {
            out.varint(frame.tick() - next);
            out.flag(frame.key());
            out.varint(frame.bytes().length);
            out.append(frame.bytes());
            next = frame.tick() + 1;
        }
        if (hasPictures) {
            writePictures(recording.pictures(), out);
        }
        if (out.size() + BinaryFileFormat.OVERHEAD > ResourceLimit.FILE_SIZE.value()) {
            throw new EcsException(
                    Reason.TOO_LARGE, "cannot save: " + ResourceLimit.FILE_SIZE.refusal("the recording"));
        }
        return FILE.write(recording.version(), out);
    }

    private static void writePictures(List<RecordedPicture> pictures, ByteWriter out) {
        out.varint(pictures.size());
        long next = 0;
        for (RecordedPicture picture : pictures) {
            out.varint(picture.first() - next);
            out.varint(picture.last() - picture.first());
            out.varint(picture.png().length);
            out.append(picture.png());
            next = picture.last() + 1;
        }
    }

    private static List<RecordedPicture> readPictures(ByteReader in, Recording ticks) {
        int count = in.count();
        in.require(count > 0, "it has no pictures");
        List<RecordedPicture> pictures = new ArrayList<>();
        for (long next = 0; pictures.size() < count; ) {
            long first = next + in.varint();
            long last = first + in.varint();
            in.require(
                    first >= Math.max(next, ticks.first()) && last >= first && last <= ticks.last(),
                    "a picture's tick is out of range");
            byte[] png = in.bytes();
            in.require(RecordedPicture.isImage(png), "a picture is not a PNG image of a sensible size");
            pictures.add(new RecordedPicture(first, last, png));
            next = last + 1;
        }
        return pictures;
    }

    /** Reads a file of at most the size that an archive may have. */
    public static Recording read(Path file, String name) {
        return read(ArchiveFiles.read(file), name);
    }

    /** Checks the file and splits it into ticks, which are decoded on demand. Errors start with the name. */
    public static Recording read(byte[] bytes, String name) {
        if (!matches(bytes)) {
            throw new EcsException(Reason.BAD_ARCHIVE, name + ": this is not a recording");
        }
        String what = name + ": the recording";
        if (bytes.length >= BinaryFileFormat.OVERHEAD
                && BinaryFileFormat.versionOf(bytes) == RecordingJournal.VERSION) {
            try {
                return RecordingJournal.read(bytes, what);
            } catch (OutOfMemoryError e) {
                throw new EcsException(Reason.TOO_LARGE, HeapSpace.refusal(what), e);
            }
        }
        ByteReader in = FILE.open(bytes, what, EcsException::new);
        boolean hasPictures = BinaryFileFormat.versionOf(bytes) == WITH_PICTURES;
        String world = in.utf8();
        String engine = in.utf8();
        int version = hasPictures ? in.upTo(2, "the version of its ticks") : BinaryFileFormat.versionOf(bytes);
        in.require(version > 0, "the version of its ticks is 0");
        int count = in.count();
        in.require(count > 0, "it has no ticks");
        try {
            List<RecordingFrame> frames = new ArrayList<>();
            for (long next = 0; frames.size() < count; ) {
                long tick = next + in.varint();
                boolean key = in.upTo(1, "a tick's flag") == 1;
                in.require(tick >= next && tick < Long.MAX_VALUE, "a tick is out of range");
                in.require(key || !frames.isEmpty(), "the first tick is not whole");
                frames.add(new RecordingFrame(tick, key, version, in.bytes()));
                next = tick + 1;
            }
            Recording ticks = new Recording(world, engine, frames);
            List<RecordedPicture> pictures = hasPictures ? readPictures(in, ticks) : List.of();
            in.requireEnd();
            return ticks.withPictures(pictures);
        } catch (OutOfMemoryError e) {
            throw new EcsException(Reason.TOO_LARGE, HeapSpace.refusal(what), e);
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

    /** What a recording holds at its last tick, with the version in which it would be saved. */
    public static ArchiveFiles.Info info(Recording recording) {
        return info(recording, recording.version());
    }

    /** As {@link #info(Recording)}, with the version of the file that it was read from. */
    public static ArchiveFiles.Info info(Recording recording, byte[] file) {
        return info(recording, BinaryFileFormat.versionOf(file));
    }

    private static ArchiveFiles.Info info(Recording recording, int version) {
        TickSnapshot last = new RecordingPlayback(recording).at(recording.last());
        Schema schema = last.schema();
        Map<String, Integer> pools = new TreeMap<>();
        for (String key : last.keys(TickSnapshot.POOL, last)) {
            String name = key.substring(TickSnapshot.POOL.length());
            TypeDef type = schema.find(name);
            pools.put(type == null ? name : schema.nameOf(type), last.table(key).size());
        }
        int entities = (int) Arrays.stream(last.handles()).filter(it -> it != 0).count();
        return new ArchiveFiles.Info(NAME, version, entities, pools, 0);
    }
}
