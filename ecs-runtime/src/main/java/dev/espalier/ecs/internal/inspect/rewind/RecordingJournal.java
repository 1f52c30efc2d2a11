package dev.espalier.ecs.internal.inspect.rewind;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.archive.bytes.ByteReader;
import dev.espalier.ecs.internal.archive.bytes.ByteWriter;
import dev.espalier.reflect.internal.io.ResourceLimit;
import java.io.BufferedOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A recording file that grows with each tick, so that it is there however the game ends. It is a series of blocks, each
 * with its own length and checksum, and a reader ignores a last one that is incomplete. For the recorder's thread.
 */
final class RecordingJournal {
    static final int VERSION = 4;

    private static final int WORLD = 0;
    private static final int FRAME = 1;
    private static final int PICTURE = 2;

    /** So that a small recording is not written anew all the time. */
    private static final long SLACK_BYTES = 4 * BackgroundRecorder.MEGABYTE;

    private final Path file;
    private final String world;
    private final String engine;
    private @Nullable OutputStream out;
    private long size;

    RecordingJournal(Path file, String world, String engine) {
        this.file = file;
        this.world = world;
        this.engine = engine;
    }

    /** Adds the buffer's newest frame, or writes the buffer anew if the file holds too much that it has dropped. */
    void addNewest(FrameRingBuffer ring) throws IOException {
        RecordingFrame frame = ring.newest();
        long most = Math.min(2 * ring.extent().bytes() + SLACK_BYTES, ResourceLimit.FILE_SIZE.value() - SLACK_BYTES);
        if (out == null || size + frame.heapBytes() > most) {
            rewrite(ring);
        } else {
            append(out, blockOf(frame));
        }
    }

    void addPicture(long tick, byte[] png) throws IOException {
        if (out != null) {
            append(out, blockOf(new RecordedPicture(tick, tick, png)));
        }
    }

    /** The old file stays until the new one is whole. */
    private void rewrite(FrameRingBuffer ring) throws IOException {
        close();
        Path next = file.resolveSibling(file.getFileName() + ".part");
        size = 0;
        try {
            try (OutputStream into = new BufferedOutputStream(Files.newOutputStream(next))) {
                ByteWriter head = new ByteWriter().u8(WORLD);
                head.utf8(world);
                head.utf8(engine);
                append(into, head);
                for (RecordingFrame frame : ring.frames()) {
                    append(into, blockOf(frame));
                }
                for (RecordedPicture picture : ring.pictures()) {
                    append(into, blockOf(picture));
                }
            }
            Files.move(next, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(next);
        }
        // Unbuffered: what the system has been given survives the process.
        out = new FileOutputStream(file.toFile(), true);
    }

    private void append(OutputStream to, ByteWriter body) throws IOException {
        byte[] block = RecordingFile.FILE.write(VERSION, body);
        to.write(block);
        size += block.length;
    }

    private static ByteWriter blockOf(RecordingFrame frame) {
        ByteWriter body = new ByteWriter().u8(FRAME);
        body.varint(frame.tick());
        body.flag(frame.key()).u8(frame.version()).varint(frame.bytes().length);
        body.append(frame.bytes());
        return body;
    }

    private static ByteWriter blockOf(RecordedPicture picture) {
        ByteWriter body = new ByteWriter().u8(PICTURE);
        body.varint(picture.first());
        body.varint(picture.last() - picture.first());
        body.varint(picture.png().length);
        body.append(picture.png());
        return body;
    }

    private void close() throws IOException {
        OutputStream open = out;
        out = null;
        if (open != null) {
            open.close();
        }
    }

    void delete() throws IOException {
        close();
        Files.deleteIfExists(file);
    }

    /** Reads such a file. Errors start with {@code subject}. */
    static Recording read(byte[] bytes, String subject) {
        int end = RecordingFile.FILE.endOfFirst(bytes, 0);
        ByteReader head =
                RecordingFile.FILE.open(end < 0 ? bytes : Arrays.copyOf(bytes, end), subject, EcsException::new);
        head.require(head.u8() == WORLD, "it does not start with its world");
        String world = head.utf8();
        String engine = head.utf8();
        List<RecordingFrame> frames = new ArrayList<>();
        PictureBuffer pictures = new PictureBuffer();
        for (int from = end; (end = RecordingFile.FILE.endOfFirst(bytes, from)) >= 0; from = end) {
            ByteReader in = RecordingFile.FILE.open(Arrays.copyOfRange(bytes, from, end), subject, EcsException::new);
            int kind = in.upTo(PICTURE, "a block's kind");
            in.require(kind != WORLD, "it names a second world");
            if (kind == FRAME) {
                readFrame(in, frames, pictures);
            } else {
                readPicture(in, pictures);
            }
            in.requireEnd();
        }
        head.require(!frames.isEmpty(), "it has no ticks");
        return new Recording(world, engine, frames).withPictures(pictures.pictures());
    }

    /** After a restore, a tick replaces those from it on. */
    private static void readFrame(ByteReader in, List<RecordingFrame> frames, PictureBuffer pictures) {
        long tick = in.varint();
        boolean key = in.upTo(1, "a tick's flag") == 1;
        int version = in.upTo(2, "a tick's version");
        in.require(tick >= 0 && tick < Long.MAX_VALUE && version > 0, "a tick is out of range");
        in.require(
                key || (!frames.isEmpty() && frames.get(frames.size() - 1).tick() < tick), "a tick has none to follow");
        while (!frames.isEmpty() && frames.get(frames.size() - 1).tick() >= tick) {
            frames.remove(frames.size() - 1);
        }
        pictures.dropAfter(tick - 1);
        frames.add(new RecordingFrame(tick, key, version, in.bytes()));
    }

    private static void readPicture(ByteReader in, PictureBuffer pictures) {
        long first = in.varint();
        long last = first + in.varint();
        byte[] png = in.bytes();
        in.require(first >= 0 && last >= first, "a picture's tick is out of range");
        in.require(RecordedPicture.isImage(png), "a picture is not a PNG image of a sensible size");
        pictures.add(new RecordedPicture(first, last, png));
    }
}
