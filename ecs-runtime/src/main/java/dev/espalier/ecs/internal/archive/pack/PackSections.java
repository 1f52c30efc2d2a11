package dev.espalier.ecs.internal.archive.pack;

import dev.espalier.ecs.error.EcsException.Reason;
import dev.espalier.ecs.internal.archive.model.ProblemCollector;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** Checks a pack's version, length and checksum, and splits it into its sections. */
final class PackSections {
    private static final Set<String> KNOWN = Set.of(
            PackFormat.TYPES,
            PackFormat.ENTITIES,
            PackFormat.SLOTS,
            PackFormat.ORIGINS,
            PackFormat.POOL,
            PackFormat.GLOBAL,
            PackFormat.EXTRAS,
            PackFormat.OBJECTS);

    private final Map<String, List<PackInput>> byTag = new HashMap<>();
    private final PackInput file;

    PackSections(byte[] bytes, ProblemCollector problems) {
        file = new PackInput(bytes, PackFormat.HEADER, bytes.length - Integer.BYTES, problems);
        checkFrame(bytes);
        while (file.hasMore()) {
            String tag = StandardCharsets.US_ASCII.decode(file.take(4)).toString();
            boolean required = (file.u8() & PackFormat.REQUIRED) != 0;
            PackInput body =
                    file.part(Integer.toUnsignedLong(file.take(Integer.BYTES).getInt()));
            if (KNOWN.contains(tag)) {
                byTag.computeIfAbsent(tag, first -> new ArrayList<>()).add(body);
            } else if (required) {
                throw file.refuse(
                        Reason.TOO_NEW, "the pack's section \"" + tag + "\" needs a later release of Espalier");
            } else {
                problems.warning(
                        () -> ProblemCollector.Position.UNKNOWN,
                        null,
                        "the optional section \"" + tag + "\" is from a later release, and is left out");
            }
        }
    }

    private void checkFrame(byte[] bytes) {
        if (bytes.length < PackFormat.HEADER + Integer.BYTES) {
            throw file.refuse(Reason.BAD_ARCHIVE, "the pack is cut off after " + bytes.length + " bytes");
        }
        if (!Arrays.equals(bytes, 0, PackFormat.MAGIC.length, PackFormat.MAGIC, 0, PackFormat.MAGIC.length)) {
            throw file.refuse(
                    Reason.BAD_ARCHIVE,
                    "the pack is damaged, perhaps by a copy that changed its line ends; tell git that *.pack is"
                            + " binary");
        }
        ByteBuffer all = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        long version = Integer.toUnsignedLong(all.getInt(PackFormat.VERSION_AT));
        if (version > PackFormat.VERSION) {
            throw file.refuse(
                    Reason.TOO_NEW,
                    "the pack has format version " + version + ", which is newer than this release reads ("
                            + PackFormat.VERSION + "); update Espalier");
        }
        long length = all.getLong(PackFormat.LENGTH_AT);
        if (length != bytes.length) {
            String fault = length > bytes.length ? "cut off" : "damaged";
            throw file.refuse(
                    Reason.BAD_ARCHIVE,
                    "the pack is " + fault + ": it has " + bytes.length + " bytes and should have " + length);
        }
        CRC32C checksum = new CRC32C();
        checksum.update(bytes, 0, bytes.length - Integer.BYTES);
        if (version == 0 || (int) checksum.getValue() != all.getInt(bytes.length - Integer.BYTES)) {
            throw file.refuse(Reason.BAD_ARCHIVE, "the pack is damaged: its checksum is wrong");
        }
    }

    List<PackInput> all(String tag) {
        return byTag.getOrDefault(tag, List.of());
    }

    @Nullable
    PackInput optional(String tag) {
        List<PackInput> found = all(tag);
        if (found.size() > 1) {
            throw found.get(1).broken("the section " + tag + " is there twice");
        }
        return found.isEmpty() ? null : found.get(0);
    }

    PackInput one(String tag) {
        PackInput found = optional(tag);
        if (found == null) {
            throw file.broken("the section " + tag + " is missing");
        }
        return found;
    }

    /** Checks that every section was read to its end. */
    void finish() {
        byTag.forEach((tag, bodies) -> {
            for (PackInput body : bodies) {
                if (body.hasMore()) {
                    throw body.broken("the section " + tag + " is longer than its content");
                }
            }
        });
    }
}
