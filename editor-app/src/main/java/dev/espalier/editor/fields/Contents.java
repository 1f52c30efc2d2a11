package dev.espalier.editor.fields;

import dev.espalier.editor.fields.Field.Role;
import dev.espalier.editor.fields.Shape.Editor;
import dev.espalier.reflect.internal.kinds.Kinds;
import dev.espalier.reflect.internal.tree.Trees;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Adds, removes, moves and renames what a collection holds. Each entity's own collection is changed. */
public final class Contents {
    private static final Set<Role> REMOVABLE =
            Set.of(Role.EXTRA, Role.UNTYPED, Role.ITEM, Role.MEMBER, Role.ENTRY, Role.PAIR);

    private static final String NO_BLANK = "There is no value to start from, and the game would get a null; paste one";

    private Contents() {}

    /** The kind that tells the things in a collection apart: its items', or its keys'. */
    public static Kind memberKind(Field collection) {
        Kind kind = collection.shape().kind();
        if (kind instanceof Kind.MapOf map) {
            return map.key();
        }
        return kind instanceof Kind.SetOf set
                ? set.item()
                : kind instanceof Kind.ListOf list ? list.item() : Kind.Scalar.STRING;
    }

    /** False where the items, keys or values are opaque: the game would get a null that it does not expect. */
    public static boolean canAdd(Field collection) {
        Kind held = collection.shape().kind() instanceof Kind.MapOf map ? map.value() : memberKind(collection);
        return collection.isEditable()
                && Stream.of(held, memberKind(collection))
                        .noneMatch(kind -> hasNoBlank(collection.host().schema(), kind));
    }

    /** An interface of which no class is known is as good as opaque. */
    private static boolean hasNoBlank(Schema schema, Kind kind) {
        return schema.bare(kind) instanceof Kind.Opaque
                || (kind instanceof Kind.Named && Blanks.of(schema, kind).isNull());
    }

    /** False where the item is or holds something opaque, which the duplicate would lack. */
    public static boolean canDuplicate(Field item) {
        return item.shape().editor() != Editor.OPAQUE && item.values().stream().noneMatch(Trees::holdsOpaque);
    }

    /** Adds this item, member or key, or for null a blank one. */
    public static void add(Field collection, @Nullable Value given) {
        Schema schema = collection.host().schema();
        Kind kind = collection.shape().kind();
        Kind member = memberKind(collection);
        if (kind instanceof Kind.MapOf map && member == Kind.Scalar.STRING) {
            List<Value> taken = collection.values().stream()
                    .flatMap(value -> value.asStruct().fields().keySet().stream())
                    .map(Value::of)
                    .toList();
            Value key = given != null ? given : Blanks.unused(schema, member, taken);
            Value blank = Blanks.of(schema, map.value());
            if (isUnwantedNull(collection, map.value(), blank)) {
                collection.explain(NO_BLANK);
            } else {
                addField(collection, key.asText(), blank);
            }
            return;
        }
        int end = collection.children().count();
        changeItems(collection, "Add to ", items -> {
            if (kind instanceof Kind.MapOf map) {
                Value key = given != null ? given : Blanks.unused(schema, member, Parts.keys(Value.items(items)));
                items.add(Value.items(List.of(key, Blanks.of(schema, map.value()))));
            } else if (given != null) {
                items.add(given);
            } else {
                items.add(
                        kind instanceof Kind.SetOf
                                ? Blanks.unused(schema, member, items)
                                : next(schema, member, items));
            }
            Value added = items.get(items.size() - 1);
            if (kind instanceof Kind.MapOf map
                    ? isUnwantedNull(collection, map.key(), added.asList().get(0))
                            || isUnwantedNull(
                                    collection, map.value(), added.asList().get(1))
                    : given == null && isUnwantedNull(collection, member, added)) {
                throw Failures.refusal(NO_BLANK);
            }
        });
        collection.children().reveal(part -> part.index() == end);
    }

    private static boolean isUnwantedNull(Field collection, Kind kind, Value added) {
        return added.isNull() && collection.host().isLive() && !(kind instanceof Kind.OptionalOf);
    }

    /** A codec may accept no blank, and an untyped list has no kind, so those lists grow by a copy of their last item. */
    private static Value next(Schema schema, Kind item, List<Value> items) {
        TypeDef type = Kinds.typeOf(schema, item);
        boolean copy = item == Kind.Scalar.ANY || (type != null && type.form() == TypeDef.Form.VALUE);
        return copy && !items.isEmpty() ? items.get(items.size() - 1) : Blanks.of(schema, item);
    }

    /** Adds a field to an untyped object, or an entry to a map with string keys. */
    public static void addField(Field object, String name, Value value) {
        String key = Trees.escapeKey(name);
        object.change("Add to " + object.name(), old -> {
            requireFree(old.asStruct(), key);
            return old.asStruct().with(key, value);
        });
        object.children().reveal(part -> part.name().equals(key));
    }

    public static boolean canRemove(Field field) {
        return REMOVABLE.contains(field.role());
    }

    public static void remove(Field field) {
        Field holder = holderOf(field);
        int index = field.part().index();
        if (index < 0) {
            holder.change(
                    "Remove from " + holder.name(),
                    old -> old.asStruct().without(field.part().name()));
        } else if (field.role() == Role.ITEM) {
            changeItems(holder, "Remove from ", items -> items.remove(existing(items, index)));
        } else {
            // The game may have added others since, so the member is found again by what it is.
            boolean pairs = holder.shape().editor() == Editor.MAP;
            Value member = (pairs ? Parts.keys(holder.value()) : holder.value().asList()).get(index);
            changeItems(holder, "Remove from ", items -> {
                List<Value> members = pairs ? Parts.keys(Value.items(items)) : items;
                int found = members.indexOf(member);
                items.remove(
                        found >= 0 || !(member instanceof Value.Struct)
                                ? existing(items, found)
                                : existing(items, index));
            });
        }
    }

    /** A list item's position, or -1 for any other field. */
    public static int position(Field field) {
        return field.role() == Role.ITEM ? field.part().index() : -1;
    }

    public static boolean canMoveTo(Field item, int position) {
        return position(item) >= 0
                && position >= 0
                && position != position(item)
                && position < holderOf(item).children().count();
    }

    public static void move(Field item, int position) {
        Field list = holderOf(item);
        changeItems(list, "Reorder ", items -> {
            int to = existing(items, position);
            items.add(to, items.remove(existing(items, position(item))));
        });
        list.children().turnTo(position);
    }

    public static void duplicate(Field item) {
        int index = position(item);
        changeItems(holderOf(item), "Add to ", items -> items.add(index, items.get(existing(items, index))));
    }

    /** The binding of a string key: setting it moves the value to the new key, in the same position. */
    static Binding renaming(Binding binding, FieldPath object, String key) {
        return new WholeBinding(binding, object, (path, change) -> old -> {
            String renamed = Trees.escapeKey(
                    change.apply(Value.of(Trees.unescapeKey(key))).asText());
            if (!renamed.equals(key)) {
                requireFree(old.asStruct(), renamed);
            }
            Value.Struct.Builder out = Value.struct();
            old.asStruct().fields().forEach((name, value) -> out.put(name.equals(key) ? renamed : name, value));
            return out.build();
        });
    }

    private static void requireFree(Value.Struct object, String key) {
        if (object.has(key)) {
            throw Failures.refusal("there is already a key \"" + Trees.unescapeKey(key) + "\"");
        }
    }

    private static void changeItems(Field collection, String verb, Consumer<List<Value>> change) {
        collection.change(verb + collection.name(), old -> {
            List<Value> items = new ArrayList<>(old.asList());
            change.accept(items);
            return Value.items(items);
        });
    }

    private static int existing(List<Value> items, int index) {
        if (index < 0 || index >= items.size()) {
            throw Failures.refusal("that item is no longer there");
        }
        return index;
    }

    private static Field holderOf(Field field) {
        return Objects.requireNonNull(field.parent());
    }
}
