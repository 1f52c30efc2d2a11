package dev.espalier.ecs.internal.archive.save;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.SlotTable;
import dev.espalier.ecs.internal.archive.model.Archive;
import dev.espalier.ecs.internal.archive.model.ArchiveColumn;
import dev.espalier.ecs.internal.archive.model.ArchiveRows;
import dev.espalier.ecs.internal.archive.model.ComponentTable;
import dev.espalier.reflect.internal.io.ResourceLimit;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.value.Value;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Refuses to save what this process could not load, so that no save replaces a good file with one that does not open.
 * Warns if the archive loads only because this process has raised its limits.
 */
final class SaveLimitCheck {
    private final Consumer<String> warnings;
    private int longest;
    private int deepest;
    private String longestIn = "";
    private String deepestIn = "";

    SaveLimitCheck(Consumer<String> warnings) {
        this.warnings = warnings;
    }

    /** @param bytes the length of the archive as it was encoded */
    void check(Archive archive, boolean pack, int bytes) {
        check(ResourceLimit.FILE_SIZE, "the file", bytes);
        check(
                ResourceLimit.ENTITIES,
                "the file",
                pack ? slots(archive.rows()) : archive.rows().count());
        // The writers refuse what is over the nesting limit in force, and no string is longer than its file.
        if (ResourceLimit.NESTING.value() > ResourceLimit.NESTING.standard()
                || bytes > Math.min(ResourceLimit.STRING_LENGTH.value(), ResourceLimit.STRING_LENGTH.standard())) {
            measure(archive);
            check(ResourceLimit.STRING_LENGTH, "a string in " + longestIn, longest);
            check(ResourceLimit.NESTING, "a value in " + deepestIn, deepest);
        }
    }

    private void check(ResourceLimit limit, String subject, long amount) {
        if (amount > limit.value()) {
            throw new EcsException(EcsException.Reason.TOO_LARGE, "cannot save: " + limit.refusal(subject));
        }
        if (amount > limit.standard()) {
            warnings.accept(limit.over(subject, limit.standard()) + " that holds by default; whoever loads it needs -D"
                    + limit.property() + "=" + amount + " or more");
        }
    }

    private static int slots(ArchiveRows rows) {
        SlotTable slots = rows.slots();
        return slots != null
                ? slots.generations().length
                : Arrays.stream(Objects.requireNonNull(rows.handles()))
                                .mapToInt(HandleBits::index)
                                .max()
                                .orElse(-1)
                        + 1;
    }

    private void measure(Archive archive) {
        Arrays.stream(archive.rows().names())
                .filter(Objects::nonNull)
                .forEach(name -> measure(name, "an entity's name"));
        measure(archive.extras(), 1, "the file's own keys");
        for (List<ComponentTable> tables : List.of(archive.pools(), archive.globals())) {
            for (ComponentTable table : tables) {
                String type = table.type().shortName();
                measure(table.rest(), 1, type);
                for (ArchiveColumn column : Objects.requireNonNullElse(table.fields(), List.<ArchiveColumn>of())) {
                    measure(column instanceof ArchiveColumn.Values values ? values.cells() : null, 2, type);
                }
            }
        }
    }

    private void measure(@Nullable Value @Nullable [] cells, int depth, String place) {
        for (int cell = 0; cells != null && cell < cells.length; cell++) {
            measure(cells[cell], depth, place);
        }
    }

    private void measure(@Nullable Value value, int depth, String place) {
        if ((value instanceof Value.Items || value instanceof Value.Struct) && depth > deepest) {
            deepest = depth;
            deepestIn = place;
        }
        if (value instanceof Value.Text text) {
            measure(text.value(), place);
        } else if (value instanceof Value.Items list) {
            list.items().forEach(item -> measure(item, depth + 1, place));
        } else if (value instanceof Value.Struct struct) {
            struct.fields().forEach((key, field) -> {
                measure(key, place);
                measure(field, depth + 1, place);
            });
        }
    }

    private void measure(String text, String place) {
        if (text.length() > longest) {
            longest = text.length();
            longestIn = place;
        }
    }
}
