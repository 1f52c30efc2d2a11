package dev.espalier.editor.panels.fields;

import dev.espalier.editor.panels.fields.FieldModel.Role;
import dev.espalier.editor.panels.fields.FieldShape.Editor;
import dev.espalier.reflect.internal.values.ItemEdit;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.internal.values.kinds.KindQueries;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Value;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Adds, removes, moves and renames what a collection holds. Each entity's own collection is changed. */
public final class CollectionEdits {
    private static final Set<Role> REMOVABLE =
            Set.of(Role.EXTRA, Role.UNTYPED, Role.ITEM, Role.MEMBER, Role.ENTRY, Role.PAIR);

    private static final String NO_BLANK = "There is no value to start from, and the game would get a null; paste one";

    private CollectionEdits() {}

    /** The kind that identifies a collection's elements: that of its items, or of its keys. */
    public static Kind memberKind(FieldModel collection) {
        Kind kind = collection.shape().kind();
        if (kind instanceof Kind.MapOf map) {
            return map.key();
        }
        return kind instanceof Kind.SetOf set
                ? set.item()
                : kind instanceof Kind.ListOf list ? list.item() : Kind.Scalar.STRING;
    }

    /** False where the items, keys or values are opaque or of no known class: the game would get a null that it does not expect. */
    public static boolean canAdd(FieldModel collection) {
        return collection.isEditable()
                && !collection.isFixed()
                && collection.children().count() < collection.part().maxItems()
                && Stream.of(heldKind(collection), memberKind(collection))
                        .noneMatch(kind -> hasNoBlank(collection.host().schema(), kind));
    }

    /** An interface with no known implementation is treated as opaque. */
    private static boolean hasNoBlank(Schema schema, Kind kind) {
        return schema.bare(kind) instanceof Kind.Opaque
                || (kind instanceof Kind.Named && BlankValues.of(schema, kind).isNull());
    }

    /** False where the item is or holds something opaque, which the duplicate would lack. */
    public static boolean canDuplicate(FieldModel item) {
        return item.values().stream().noneMatch(ValueTrees::holdsOpaque)
                && item.shape().editor() != Editor.OPAQUE
                && !isSet(holderOf(item));
    }

    /** The classes to choose from before an item or a map's value is added; empty if the choice does not matter. */
    public static List<ClassOptions.Option> classesToAdd(FieldModel collection) {
        Schema schema = collection.host().schema();
        TypeDef type = KindQueries.typeOf(schema, schema.bare(heldKind(collection)));
        return type != null && ClassOptions.hasChoice(type) && type.cases().isEmpty()
                ? ClassOptions.of(schema, type)
                : List.of();
    }

    private static Kind heldKind(FieldModel collection) {
        return collection.shape().kind() instanceof Kind.MapOf map ? map.value() : memberKind(collection);
    }

    /** Adds this item, member or key, or for null a blank one. */
    public static void add(FieldModel collection, @Nullable Value given) {
        boolean isMap = collection.shape().kind() instanceof Kind.MapOf;
        add(collection, isMap ? given : null, isMap ? null : given);
    }

    /** Adds an item, or an entry with this value, and uses a blank for what is not given. */
    public static void add(FieldModel collection, @Nullable Value key, @Nullable Value value) {
        Schema schema = collection.host().schema();
        Kind member = memberKind(collection);
        Kind held = heldKind(collection);
        boolean isMap = collection.shape().kind() instanceof Kind.MapOf;
        Supplier<Value> entryValue =
                () -> value != null ? value : wanted(collection, held, BlankValues.of(schema, held));
        if (isMap && member == Kind.Scalar.STRING) {
            List<Value> taken = collection.values().stream()
                    .flatMap(each -> each.asStruct().fields().keySet().stream())
                    .map(Value::of)
                    .toList();
            addEntry(collection, (key != null ? key : BlankValues.unused(schema, member, taken)).asText(), entryValue);
            return;
        }
        int end = collection.children().count();
        collection.changeItem("Add to " + collection.name(), old -> {
            if (isMap) {
                return ItemEdit.add(
                        key != null
                                ? key
                                : wanted(
                                        collection,
                                        member,
                                        BlankValues.unused(schema, member, FieldPartLister.keys(old))),
                        entryValue.get());
            }
            return ItemEdit.add(
                    null,
                    value != null
                            ? value
                            : wanted(
                                    collection,
                                    member,
                                    isSet(collection)
                                            ? BlankValues.unused(schema, member, old.asList())
                                            : next(schema, member, old.asList())));
        });
        collection.children().reveal(part -> part.index() == end);
    }

    /** A set that keeps the order of insertion is stored as a list, beside the name of its class. */
    private static boolean isSet(FieldModel collection) {
        return collection.shape().kind() instanceof Kind.SetOf
                || (collection.part().isBoxed()
                        && FieldPartLister.tag(collection.placeValues().get(0))
                                .asText()
                                .endsWith("Set"));
    }

    /** Refuses a null blank if the world is a game, or if no class is known for it. */
    private static Value wanted(FieldModel collection, Kind kind, Value blank) {
        TypeDef type = KindQueries.typeOf(collection.host().schema(), kind);
        if (blank.isNull() && type != null && type.isOpen()) {
            throw EditFailures.refusal(
                    "no class of " + type.shortName() + " is known yet; paste a value that names one");
        }
        if (blank.isNull() && collection.host().isLive() && !(kind instanceof Kind.OptionalOf)) {
            throw EditFailures.refusal(NO_BLANK);
        }
        return blank;
    }

    /** A codec may accept no blank, and an untyped list has no kind, so those lists grow by a copy of their last item. */
    private static Value next(Schema schema, Kind item, List<Value> items) {
        TypeDef type = KindQueries.typeOf(schema, item);
        boolean copy = item == Kind.Scalar.ANY || (type != null && type.form() == TypeDef.Form.VALUE);
        return copy && !items.isEmpty() ? items.get(items.size() - 1) : BlankValues.of(schema, item);
    }

    /** Adds a field to an untyped object, or an entry to a map with string keys. */
    public static void addField(FieldModel object, String name, Value value) {
        addEntry(object, name, () -> value);
    }

    private static void addEntry(FieldModel object, String name, Supplier<Value> value) {
        object.changeItem("Add to " + object.name(), old -> ItemEdit.add(Value.of(name), value.get()));
        object.children().reveal(part -> part.name().equals(ValueTrees.escapeKey(name)));
    }

    public static boolean canRemove(FieldModel field) {
        return REMOVABLE.contains(field.role()) && !field.isFixed();
    }

    public static void remove(FieldModel field) {
        FieldModel holder = holderOf(field);
        String label = "Remove from " + holder.name();
        int index = field.part().index();
        if (field.role() == Role.EXTRA) {
            holder.change(label, old -> old.asStruct().without(field.part().name()));
        } else if (index < 0) {
            holder.changeItem(
                    label,
                    old -> ItemEdit.remove(
                            -1, Value.of(ValueTrees.unescapeKey(field.part().name()))));
        } else {
            List<Value> members = holder.shape().editor() == Editor.MAP
                    ? FieldPartLister.keys(holder.value())
                    : holder.value().asList();
            holder.changeItem(
                    label, old -> ItemEdit.remove(index, field.role() == Role.ITEM ? null : members.get(index)));
        }
    }

    /** A list item's position, or -1 for any other field. */
    public static int position(FieldModel field) {
        return field.role() == Role.ITEM ? field.part().index() : -1;
    }

    public static boolean canMoveTo(FieldModel item, int position) {
        return position(item) >= 0
                && position >= 0
                && position != position(item)
                && position < holderOf(item).children().count();
    }

    public static void move(FieldModel item, int position) {
        FieldModel list = holderOf(item);
        list.changeItem("Reorder " + list.name(), old -> ItemEdit.move(position(item), position));
        list.children().turnTo(position);
    }

    public static void duplicate(FieldModel item) {
        FieldModel list = holderOf(item);
        list.changeItem("Add to " + list.name(), old -> ItemEdit.copy(position(item)));
    }

    private static FieldModel holderOf(FieldModel field) {
        return Objects.requireNonNull(field.parent());
    }
}
