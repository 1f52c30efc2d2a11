package dev.espalier.ecs.internal.archive.pack;

import dev.espalier.ecs.error.EcsException.Reason;
import dev.espalier.ecs.internal.archive.bytes.ByteReader;
import dev.espalier.ecs.internal.archive.model.ProblemCollector;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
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

    private final Map<String, List<ByteReader>> byTag = new HashMap<>();
    private final ByteReader file;

    PackSections(byte[] bytes, ProblemCollector problems) {
        ByteReader.Refusals refusals = problems::fatal;
        file = PackFormat.FILE.open(bytes, "the pack", refusals);
        while (file.hasMore()) {
            String tag = StandardCharsets.US_ASCII.decode(file.take(4)).toString();
            boolean required = (file.u8() & PackFormat.REQUIRED) != 0;
            ByteReader body = file.part(Integer.toUnsignedLong(file.int32()));
            if (KNOWN.contains(tag)) {
                byTag.computeIfAbsent(tag, first -> new ArrayList<>()).add(body);
            } else if (required) {
                throw refusals.of(
                        Reason.TOO_NEW, "the pack's section \"" + tag + "\" needs a later release of Espalier");
            } else {
                problems.loss(
                        () -> ProblemCollector.Position.UNKNOWN,
                        null,
                        "the optional section \"" + tag + "\" is from a later release, and is left out");
            }
        }
    }

    List<ByteReader> all(String tag) {
        return byTag.getOrDefault(tag, List.of());
    }

    @Nullable
    ByteReader optional(String tag) {
        List<ByteReader> found = all(tag);
        if (found.size() > 1) {
            throw found.get(1).broken("the section " + tag + " is there twice");
        }
        return found.isEmpty() ? null : found.get(0);
    }

    ByteReader one(String tag) {
        ByteReader found = optional(tag);
        if (found == null) {
            throw file.broken("the section " + tag + " is missing");
        }
        return found;
    }

    /** Checks that every section was read to its end. */
    void finish() {
        byTag.forEach((tag, bodies) -> {
            for (ByteReader body : bodies) {
                if (body.hasMore()) {
                    throw body.broken("the section " + tag + " is longer than its content");
                }
            }
        });
    }
}
