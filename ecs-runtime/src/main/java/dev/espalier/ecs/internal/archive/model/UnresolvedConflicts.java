package dev.espalier.ecs.internal.archive.model;

import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.List;

/** Reports the conflicts that a merge left in an archive, each as an error. */
public final class UnresolvedConflicts {
    /** Their key among an archive's extras. */
    public static final String KEY = "conflicts";

    /** The prefix of each conflict's message. */
    public static final String PREFIX = "merge conflict: ";

    /** Identifies the conflict list when {@link ParsedArchive.PositionFinder} is asked where it is. */
    public static final ComponentTable LIST = ComponentTable.global(TypeDef.untyped(KEY), null, Value.ofNull());

    /** Only this many conflicts get a line number, since finding one means reading the list up to it. */
    private static final int MAX_LOCATED = 500;

    private UnresolvedConflicts() {}

    /** Anything but a list counts as one conflict, so that an editing mistake never lets a game load the file. */
    public static List<Value> in(Value.Struct extras) {
        Value all = extras.get(KEY);
        return all instanceof Value.Items list ? list.items() : all.isNull() ? List.of() : List.of(all);
    }

    public static void report(ParsedArchive parsed, ProblemCollector problems) {
        Archive archive = parsed.archive();
        List<Value> all = in(archive.extras());
        for (int i = 0; i < all.size(); i++) {
            Value.Struct conflict =
                    all.get(i) instanceof Value.Struct it ? it : Value.struct().build();
            FieldPath place = i < MAX_LOCATED ? FieldPath.root().index(i) : FieldPath.root();
            problems.error(
                    () -> parsed.places().of(LIST, 0, place),
                    conflict.get("entity") instanceof Value.Text id ? describe(archive, id.value()) : null,
                    PREFIX + what(conflict) + "; pick a side in the editor, or with espalier resolve");
        }
    }

    private static String describe(Archive archive, String id) {
        int link = archive.links().byId() == null ? 0 : archive.links().of(id);
        return link > 0 && link <= archive.rows().count() ? archive.rows().describe(link - 1) : id;
    }

    /** What a conflict is about, in words. */
    public static String what(Value.Struct conflict) {
        String path =
                conflict.get("path") instanceof Value.Text it ? it.value().replaceFirst("^components\\.", "") : "";
        boolean oursRemoved = path.isEmpty() ? !conflict.has("ours") : conflict.has("ours");
        String removal = (path.isEmpty() ? "" : path + " ") + "deleted by " + (oursRemoved ? "ours" : "theirs");
        String other = oursRemoved ? "theirs" : "ours";
        if (conflict.get("reason") instanceof Value.Text reason) {
            return (path.isEmpty() ? "added" : path + " set") + ", but " + reason.value();
        }
        return switch (conflict.get("kind") instanceof Value.Text kind ? kind.value() : "") {
            case "value" -> path + " differs";
            case "cells" -> path + " painted differently";
            case "order" -> "children in different orders";
            case "cycle" -> "both sides' moves would make a cycle";
            case "delete" -> removal + ", changed by " + other;
            case "reference" -> removal + ", newly referred to by " + other;
            case "unpack" -> "unpacked by " + (oursRemoved ? "ours" : "theirs") + ", overridden by " + other;
            case "presence" -> "only in " + other;
            default -> "of an unknown kind";
        };
    }
}
