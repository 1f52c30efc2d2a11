package dev.espalier.editor.scene.merge;

import dev.espalier.ecs.internal.archive.comments.JsonComment;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Compares and merges the comments of entries and of a file's head. They never conflict: two new texts are both kept.
 */
public final class CommentMerger {

    private CommentMerger() {}

    static List<JsonComment> merge(Value.Struct base, Value.Struct ours, Value.Struct theirs) {
        if (!ours.has(JsonComment.KEY) && !theirs.has(JsonComment.KEY)) {
            return List.of();
        }
        Map<String, JsonComment> old = byIdentity(base);
        Map<String, JsonComment> mine = byIdentity(ours);
        Map<String, JsonComment> yours = byIdentity(theirs);
        List<JsonComment> merged = new ArrayList<>();
        for (String key : OrderMerger.merge(
                List.copyOf(old.keySet()),
                List.copyOf(mine.keySet()),
                List.copyOf(yours.keySet()),
                each -> !old.containsKey(each) || (mine.containsKey(each) && yours.containsKey(each)))) {
            JsonComment own = mine.get(key);
            merged.add(own == null || own.equals(old.get(key)) ? yours.getOrDefault(key, own) : own);
        }
        return merged;
    }

    private static Map<String, JsonComment> byIdentity(Value.Struct holder) {
        Map<String, JsonComment> all = new LinkedHashMap<>();
        Map<String, Integer> repeats = new HashMap<>();
        for (JsonComment comment : JsonComment.in(holder)) {
            all.put(comment.identity() + " " + repeats.merge(comment.identity(), 1, Integer::sum), comment);
        }
        return all;
    }

    /**
     * Whether deleting an entry would lose something that was put into it. A comment that was removed from it does not
     * count.
     */
    static boolean isEdited(Value.Struct before, Value.Struct after) {
        return !JsonComment.into(before, List.of()).equals(JsonComment.into(after, List.of()))
                || !onlyIn(after, before).isEmpty();
    }

    private static List<String> onlyIn(Value.Struct one, Value.Struct other) {
        Map<String, Integer> left = new HashMap<>();
        JsonComment.in(other).forEach(comment -> left.merge(comment.text(), 1, Integer::sum));
        List<String> found = new ArrayList<>();
        for (JsonComment comment : JsonComment.in(one)) {
            if (left.merge(comment.text(), -1, Integer::sum) < 0) {
                found.add(comment.text());
            }
        }
        return found;
    }

    /** The comments that were added and removed. They are not part of a {@link SceneComparison}. */
    public static List<SceneDifference> differences(SceneTree before, SceneTree after) {
        List<SceneDifference> found = new ArrayList<>();
        lines(before.head(), after.head())
                .forEach(line -> found.add(new SceneDifference("comment", null, "file", line, SceneTree.NOTHING)));
        after.entries()
                .forEach((id, entry) -> lines(before.entries().getOrDefault(id, SceneTree.NOTHING), entry)
                        .forEach(line -> found.add(
                                new SceneDifference("comment", id, after.path(id), line, SceneTree.NOTHING))));
        return found;
    }

    private static Stream<String> lines(Value.Struct before, Value.Struct after) {
        return Stream.concat(
                onlyIn(before, after).stream().map(text -> "comment removed: " + text),
                onlyIn(after, before).stream().map(text -> "comment added: " + text));
    }
}
