package dev.espalier.ecs.internal.patch;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.access.PoolAccess;
import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.access.WorldLookup;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The validated keys of an edit. A misspelt key is refused instead of being ignored. */
final class EditArguments {
    private static final Map<String, List<String>> KEYS = Map.ofEntries(
            Map.entry("set", List.of("entity", "component", "path", "value", "in")),
            Map.entry("item", List.of("entity", "component", "path", "action", "at", "key", "to", "value")),
            Map.entry("put", List.of("entity", "component", "value", "untyped", "lenient")),
            Map.entry("paint", List.of("entity", "component", "cells")),
            Map.entry("remove", List.of("entity", "component")),
            Map.entry("create", List.of("label", "name", "parent", "components")),
            Map.entry("duplicate", List.of("entities")),
            Map.entry("destroy", List.of("entity", "subtree")),
            Map.entry("reparent", List.of("entity", "parent", "index")),
            Map.entry("rename", List.of("entity", "name")),
            Map.entry("load", List.of("cluster", "entities")),
            Map.entry("unload", List.of("cluster", "entities")),
            Map.entry("relate", List.of("entity", "relation", "target", "value", "only")),
            Map.entry("unrelate", List.of("entity", "relation", "target")),
            Map.entry("enable", List.of("entity", "component")),
            Map.entry("disable", List.of("entity", "component")),
            Map.entry("assign", List.of("entity", "cluster")),
            Map.entry(StoreEditBuilder.OP, List.of("before", "after")),
            Map.entry("restore", List.of("token")));

    private final Value.Struct form;
    private final String op;

    EditArguments(Edit edit) {
        form = edit.toValue();
        op = form.get("op").asText();
        List<String> keys = KEYS.get(op);
        if (keys == null) {
            throw bad("there is no op \"" + op + "\"; the ops are " + String.join(", ", new TreeSet<>(KEYS.keySet())));
        }
        for (String key : form.fields().keySet()) {
            if (!key.equals("op") && !keys.contains(key)) {
                throw bad(op + " takes no \"" + key + "\"; it takes " + String.join(", ", keys));
            }
        }
    }

    static EcsException bad(String message) {
        return new EcsException(EcsException.Reason.BAD_EDIT, message);
    }

    /** A failure at a place in a component. */
    static EcsException refused(
            EcsException.Reason reason,
            WorldAccess world,
            long entity,
            PoolAccess pool,
            FieldPath path,
            ValueException cause) {
        return new EcsException(
                reason,
                WorldLookup.describe(world.tree(), entity, pool.type().shortName(), path) + ": " + cause.problem(),
                cause);
    }

    String op() {
        return op;
    }

    Value.Struct whole() {
        return form;
    }

    /** A key that must be there, though it may be null. */
    Value value(String key) {
        if (!form.has(key)) {
            throw bad(op + " needs \"" + key + "\"");
        }
        return form.get(key);
    }

    <T> T required(String key, Function<Value, T> reader) {
        try {
            return reader.apply(value(key));
        } catch (ValueException e) {
            throw bad("\"" + key + "\": " + e.getMessage());
        }
    }

    <T> T optional(String key, Function<Value, T> reader, T otherwise) {
        return form.get(key).isNull() ? otherwise : required(key, reader);
    }

    String text(String key) {
        return required(key, Value::asText);
    }

    @Nullable
    String optionalText(String key) {
        return form.get(key).isNull() ? null : text(key);
    }
}
