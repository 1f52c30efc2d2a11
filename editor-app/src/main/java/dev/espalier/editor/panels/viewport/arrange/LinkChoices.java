package dev.espalier.editor.panels.viewport.arrange;

import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.EntityDetail;
import dev.espalier.ecs.internal.inspect.viewport.ReferenceArrow;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.document.session.BuiltInComponent;
import dev.espalier.reflect.internal.values.LinkTarget;
import dev.espalier.reflect.internal.values.TypeNames;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.schema.FieldDef;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The ways in which one entity could be linked to another, or unlinked. */
public final class LinkChoices {
    private static final int MAX_DEPTH = 6;

    /** An edit, and its description for the user. */
    public record Choice(String title, Edit edit) {}

    /** A place that holds a reference, or a collection of them. */
    private record ReferenceField(String component, FieldPath path, Value value, boolean many) {
        String title() {
            String type = component.substring(component.lastIndexOf('.') + 1);
            return path.isRoot() ? type : type + "." + path;
        }
    }

    private final Schema schema;
    private final EntityDetail source;
    private final List<ReferenceField> sockets = new ArrayList<>();

    public LinkChoices(Schema schema, EntityDetail source) {
        this.schema = schema;
        this.source = source;
        source.components().fields().forEach((name, value) -> {
            TypeDef type = schema.find(name);
            if (type != null && !type.isHidden() && !TypeNames.isBuiltIn(type.name())) {
                collect(name, FieldPath.root(), new Kind.Named(type.name()), value);
            }
        });
    }

    private void collect(String component, FieldPath path, Kind wrapped, Value value) {
        Kind kind = schema.bare(wrapped);
        Kind item = kind instanceof Kind.ListOf list
                ? list.item()
                : kind instanceof Kind.SetOf set ? set.item() : Kind.Scalar.ANY;
        if (ValueTrees.isShared(value)) {
            return;
        }
        TypeDef type = schema.structOf(kind, value);
        if (kind == Kind.Scalar.ENTITY || value instanceof Value.Ref || LinkTarget.isLink(value)) {
            sockets.add(new ReferenceField(component, path, value, false));
        } else if ((schema.bare(item) == Kind.Scalar.ENTITY && !(value instanceof Value.Struct))
                || (value instanceof Value.Items list && list.items().stream().anyMatch(Value.Ref.class::isInstance))) {
            sockets.add(new ReferenceField(component, path, value, true));
        } else if (path.steps().size() < MAX_DEPTH && value instanceof Value.Struct struct) {
            for (Map.Entry<String, Value> part : struct.fields().entrySet()) {
                FieldDef field = type == null ? null : type.field(part.getKey());
                Kind inner = field != null
                        ? field.kind()
                        : kind instanceof Kind.MapOf map && !struct.has(ValueTrees.TYPE)
                                ? map.value()
                                : Kind.Scalar.ANY;
                if (field == null || !(field.isHidden() || field.isReadOnly())) {
                    collect(component, path.key(part.getKey()), inner, part.getValue());
                }
            }
        } else if (path.steps().size() < MAX_DEPTH
                && !(kind instanceof Kind.MapOf)
                && value instanceof Value.Items list) {
            for (int i = 0; i < list.items().size(); i++) {
                collect(component, path.index(i), item, list.items().get(i));
            }
        }
    }

    /** One choice for each field that could refer to the target. */
    public List<Choice> fields(String target) {
        Value reference = new Value.Ref(target);
        return sockets.stream()
                .map(socket -> socket.many
                        ? set(
                                "Add to " + socket.title(),
                                socket,
                                Value.items(Stream.concat(
                                                itemsOf(socket).stream().filter(item -> !item.equals(reference)),
                                                Stream.of(reference))
                                        .toList()))
                        : set("Set " + socket.title(), socket, reference))
                .toList();
    }

    public Choice relation(String name, String target) {
        return new Choice("Add relation " + name, Edit.relate(source.entity(), name, target));
    }

    /** Whether an {@link ReferenceArrow}'s label is a relation's name, and not a field's. */
    public static boolean isRelation(String label) {
        return !label.contains(".") && !label.contains("[") && !label.equals(ReferenceArrow.UNNAMED);
    }

    /** One choice for each existing link. */
    public List<Choice> removals() {
        List<Choice> choices = new ArrayList<>();
        for (ReferenceField socket : sockets) {
            if (socket.value instanceof Value.Ref || LinkTarget.isLink(socket.value)) {
                choices.add(set("Clear " + socket.title(), socket, Value.ofNull()));
            }
            for (Value gone : itemsOf(socket)) {
                if (gone instanceof Value.Ref ref) {
                    choices.add(set(
                            "Remove " + nameOf(ref) + " from " + socket.title(),
                            socket,
                            Value.items(itemsOf(socket).stream()
                                    .filter(item -> !item.equals(gone))
                                    .toList())));
                }
            }
        }
        for (Value pair : BuiltInComponent.PAIRS.items(source.components(), "pairs")) {
            Value relation = pair.asStruct().get("relation");
            if (pair.asStruct().get("target") instanceof Value.Ref target) {
                String end = relation instanceof Value.Ref ref ? ref.target() : relation.asText();
                choices.add(new Choice(
                        "Remove " + source.names().getOrDefault(end, end) + "(" + nameOf(target) + ")",
                        Edit.unrelate(source.entity(), end, target.target())));
            }
        }
        return choices;
    }

    private String nameOf(Value.Ref reference) {
        return source.names().getOrDefault(reference.target(), reference.target());
    }

    private static List<Value> itemsOf(ReferenceField socket) {
        return socket.value instanceof Value.Items list ? list.items() : List.of();
    }

    private Choice set(String title, ReferenceField socket, Value value) {
        return new Choice(title, Edit.set(source.entity(), socket.component, socket.path, value));
    }
}
