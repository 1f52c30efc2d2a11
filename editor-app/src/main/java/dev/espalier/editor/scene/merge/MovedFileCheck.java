package dev.espalier.editor.scene.merge;

import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Makes a side's new links follow the files that the other side moved, and lists those whose files it deleted. */
final class MovedFileCheck {

    private static final Pattern FILE_NAME = Pattern.compile("[^\\p{Cc}]{1,1000}\\.[A-Za-z]\\w{1,7}");

    private final MergeDraft draft;
    private final LinkedFiles files;
    private final BiConsumer<@Nullable String, String> notes;

    /** By side, the path prefixes that it replaced with others. */
    private final Map<MergeSide, Set<List<String>>> moves = new EnumMap<>(MergeSide.class);

    private MovedFileCheck(MergeDraft draft, LinkedFiles files, BiConsumer<@Nullable String, String> notes) {
        this.draft = draft;
        this.files = files;
        this.notes = notes;
    }

    static void run(MergeDraft draft, LinkedFiles files, BiConsumer<@Nullable String, String> notes) {
        MovedFileCheck moved = new MovedFileCheck(draft, files, notes);
        Map<SideEdit, Map<FieldPath, String>> links = new LinkedHashMap<>();
        for (SideEdit edit : draft.edits()) {
            boolean names = edit.component() == null && !edit.keys().equals(List.of(SceneTree.PREFAB));
            if (!names && hasLink(edit.value())) {
                links.put(edit, moved.newLinks(edit));
            }
        }
        links.forEach((edit, found) -> found.forEach((place, link) -> moved.check(edit, place, link)));
    }

    private static boolean hasLink(Value value) {
        if (value instanceof Value.Text text) {
            return FILE_NAME.matcher(text.value()).matches();
        }
        return ValueTrees.partsOf(value).stream().anyMatch(MovedFileCheck::hasLink);
    }

    private Map<FieldPath, String> newLinks(SideEdit edit) {
        Value old = ValueTrees.at(MergeDraft.holder(draft.base, edit.entity()), edit.path());
        Map<FieldPath, String> links = new LinkedHashMap<>();
        ValueTrees.walk(edit.value(), (place, value) -> {
            if (value instanceof Value.Text link && hasLink(link)) {
                Value was = old == null ? null : ValueTrees.at(old, place);
                if (!link.equals(was)) {
                    links.put(place, link.value());
                    if (was instanceof Value.Text before) {
                        noteMove(edit.side(), before.value(), link.value());
                    }
                }
            }
        });
        return links;
    }

    /** A file that moved may mean that its folder moved, or that the scene's folder did. */
    private void noteMove(MergeSide side, String from, String to) {
        Set<List<String>> known = moves.computeIfAbsent(side, first -> new LinkedHashSet<>());
        String one = from;
        String other = to;
        known.add(List.of(one, other));
        while (!one.isEmpty()
                && !other.isEmpty()
                && one.substring(folderEnd(one)).equals(other.substring(folderEnd(other)))) {
            one = one.substring(0, folderEnd(one));
            other = other.substring(0, folderEnd(other));
            known.add(List.of(one, other));
        }
    }

    private static int folderEnd(String path) {
        return path.lastIndexOf('/', path.length() - 2) + 1;
    }

    private void check(SideEdit edit, FieldPath place, String link) {
        String id = edit.entity();
        FieldPath path = edit.path().then(place);
        if (!Value.of(link).equals(ValueTrees.at(draft.merged(id), path)) || files.exists(null, link)) {
            return;
        }
        MergeSide other = edit.side().other();
        Optional<String> now = moves.getOrDefault(other, Set.of()).stream()
                .filter(move -> link.startsWith(move.get(0)))
                .sorted(Comparator.comparingInt(move -> -move.get(0).length()))
                .map(move -> move.get(1) + link.substring(move.get(0).length()))
                .filter(target -> files.exists(null, target))
                .findFirst();
        String reason = "moved or deleted " + link;
        if (now.isPresent()) {
            Value whole = Objects.requireNonNull(ValueTrees.at(draft.merged(id), edit.path()));
            draft.set(id, edit.path(), place.set(whole, Value.of(now.get())));
            notes.accept(id, link + " is now " + now.get() + ", where " + other.key() + " moved it");
        } else if (!files.exists(edit.side(), link)) {
            return;
        } else if (id != null
                && edit.component() == null
                && !draft.tree(other).entries().containsKey(id)) {
            Value entry = SceneTree.asWritten(draft.merged(id));
            draft.add(MergeConflict.of(
                            MergeConflict.REFERENCE,
                            id,
                            FieldPath.root(),
                            null,
                            other == MergeSide.OURS ? null : entry,
                            other == MergeSide.OURS ? entry : null)
                    .with(MergeConflict.ENTITIES, Value.items(List.of(Value.of(id))))
                    .with("reason", Value.of(other.key() + " " + reason)));
        } else {
            FieldPath field = SceneTree.keysOf(path);
            draft.reject(edit, field, ValueTrees.at(MergeDraft.holder(draft.tree(other), id), field), reason);
        }
    }
}
