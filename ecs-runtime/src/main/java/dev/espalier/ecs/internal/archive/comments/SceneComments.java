package dev.espalier.ecs.internal.archive.comments;

import dev.espalier.ecs.internal.archive.comments.JsonComment.Step;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A scene's comments, divided among its entities and the file, so that each follows its entity wherever that goes. */
public final class SceneComments {

    private static final Step ENTITIES = new Step("entities", Step.MEMBER);

    private final List<JsonComment> ofFile = new ArrayList<>();
    private final Map<String, List<JsonComment>> byEntity = new HashMap<>();

    /** Reads the comments of a scene that is well-formed JSON. */
    public static SceneComments read(String scene) {
        SceneComments all = new SceneComments();
        for (JsonComment comment : CommentReader.read(scene)) {
            List<Step> path = comment.path();
            if (path.size() > 1 && path.get(0).equals(ENTITIES)) {
                all.byEntity
                        .computeIfAbsent(path.get(1).name(), first -> new ArrayList<>())
                        .add(comment.at(path.subList(2, path.size())));
            } else {
                all.ofFile.add(comment);
            }
        }
        return all;
    }

    public List<JsonComment> ofFile() {
        return ofFile;
    }

    public List<JsonComment> ofEntity(String id) {
        return byEntity.getOrDefault(id, List.of());
    }

    /** Adds the comments that a file's extras hold. */
    public void addFile(Value.Struct extras) {
        ofFile.addAll(JsonComment.in(extras));
    }

    /** Adds the comments that an entity's extras hold. */
    public void addEntity(String id, Value.Struct extras) {
        if (extras.has(JsonComment.KEY)) {
            byEntity.put(id, JsonComment.in(extras));
        }
    }

    /** The canonical text of a scene with these comments in it. They follow the types' former names. */
    public String insertInto(String scene, Schema types) {
        List<JsonComment> all = new ArrayList<>(ofFile);
        byEntity.forEach((id, comments) -> comments.forEach(comment -> {
            List<Step> path = new ArrayList<>(List.of(ENTITIES, new Step(id, Integer.MAX_VALUE)));
            path.addAll(comment.path());
            all.add(comment.at(path));
        }));
        Map<String, String> present = new HashMap<>();
        for (TypeDef type : all.isEmpty() ? List.<TypeDef>of() : types.types()) {
            type.formerNames()
                    .forEach(name -> present.put(name.substring(name.lastIndexOf('.') + 1), type.shortName()));
            type.fields().forEach(field -> field.formerNames().forEach(name -> present.put(name, field.name())));
        }
        return CommentWriter.insert(scene, all, name -> present.getOrDefault(name, name));
    }
}
