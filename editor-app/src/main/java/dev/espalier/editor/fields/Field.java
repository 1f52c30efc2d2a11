package dev.espalier.editor.fields;

import dev.espalier.ecs.internal.binding.SharedObjects;
import dev.espalier.editor.feedback.UiFutures;
import dev.espalier.editor.fields.Shape.Editor;
import dev.espalier.editor.session.FieldActions;
import dev.espalier.reflect.internal.kinds.Kinds;
import dev.espalier.reflect.internal.tree.ItemEdit;
import dev.espalier.reflect.internal.tree.Trees;
import dev.espalier.reflect.schema.FieldDef;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The view-model of one place in a value, for every entity that is being edited at once. It outlives the values that
 * pass through it, so that its controls, and what the user is typing into them, do too.
 */
public final class Field {
    /** How a field relates to its parent. */
    public enum Role {
        ROOT,
        FIELD,
        /** A field that the type does not declare. */
        EXTRA,
        /** A field of an untyped object. */
        UNTYPED,
        /** The value of a sealed type's case that is not an object. */
        PAYLOAD,
        ITEM,
        MEMBER,
        /** A map's value, with a {@link #key()}. */
        ENTRY,
        /** A map's key and value, as two children. */
        PAIR,
        KEY
    }

    private final FieldHost host;
    private final Binding binding;
    private final @Nullable Field parent;
    private final Part part;
    private final String owner;
    /** Where the field is in its component. */
    private final FieldPath place;

    /** Where the edited value is, which for a boxed one is a step further. */
    private final FieldPath path;

    private final Entry entry = new Entry(this);
    private final Children children = new Children(this);
    private @Nullable Field key;
    private List<Value> values = List.of();
    private List<Value> placeValues = List.of();
    private Shape shape = new Shape(Editor.ABSENT, Kind.Scalar.ANY, null);
    private boolean mixed;
    private String problem = "";
    private int changes;
    private boolean disposed;

    private Field(FieldHost host, Binding binding, @Nullable Field parent, Part part, String owner) {
        this.host = host;
        this.binding = binding;
        this.parent = parent;
        this.part = part;
        this.owner = owner;
        place = parent == null ? part.step() : parent.path.then(part.step());
        path = part.isBoxed() ? place.key(Trees.BARE) : place;
    }

    /** A whole value, such as a component. Call {@link #update} before showing it. */
    public static Field root(FieldHost host, Binding binding, String name, Kind kind) {
        return new Field(host, binding, null, Part.of(Role.ROOT, "value", FieldPath.root(), kind, Hints.NONE), name);
    }

    /** An action's argument. */
    public static Field parameter(FieldHost host, Binding binding, String name, FieldDef declared) {
        return new Field(host, binding, null, Part.declared(Role.FIELD, FieldPath.root(), declared), name);
    }

    Field child(Part inner) {
        Binding through = inner.role() == Role.PAYLOAD ? WholeBinding.below(binding, path) : binding;
        Field child = new Field(host, through, this, inner, owner);
        Kind keyKind = inner.key();
        if (keyKind != null) {
            boolean paired = inner.index() >= 0;
            FieldPath step = paired ? inner.step().prefix(1).index(0) : inner.step();
            Binding keys = paired ? binding : new KeyBinding(binding, path, Trees.unescapeKey(inner.name()));
            child.key = new Field(host, keys, this, Part.of(Role.KEY, "key", step, keyKind, Hints.NONE), owner);
        }
        return child;
    }

    /** Shows these values, one for each entity. A field that is being typed in keeps the ones that it has. */
    public void update(List<Value> given) {
        if (entry.isDirty()) {
            return;
        }
        placeValues = given;
        List<Value> next = part.isBoxed()
                ? given.stream().map(box -> box.asStruct().get(Trees.BARE)).toList()
                : given;
        if (!values.isEmpty() && !values.equals(next)) {
            changes++;
        }
        values = next;
        mixed = next.stream().skip(1).anyMatch(value -> !value.equals(next.get(0)));
        shape = part.role() == Role.PAIR
                ? new Shape(Editor.PAIR, part.kind(), null)
                : Shape.of(host.schema(), part, next);
        children.update();
    }

    void updateFrom(List<Value> holders) {
        update(holders.stream().map(part::in).toList());
        if (key != null) {
            key.update(List.of(
                    part.index() >= 0 ? key.part.in(holders.get(0)) : Value.of(Trees.unescapeKey(part.name()))));
        }
    }

    /** Removes the field permanently. Text that was typed into it is sent to the entities that it was typed for. */
    public void dispose() {
        disposed = true;
        if (entry.isDirty()) {
            entry.leave();
        }
        if (key != null) {
            key.dispose();
        }
        children.shown().forEach(Field::dispose);
    }

    public FieldHost host() {
        return host;
    }

    /** What other panels offer for this field, such as a breakpoint. */
    public List<FieldActions.Action> actions() {
        Field root = this;
        while (root.parent != null) {
            root = root.parent;
        }
        return host.actions(root, path, value());
    }

    public Role role() {
        return part.role();
    }

    public String label() {
        return part.label();
    }

    /** The name for assistive tools and the history, such as {@code Health hp}. */
    public String name() {
        FieldPath shown = shownPath();
        String name = shown.isRoot() ? owner : owner + " " + shown;
        return part.role() == Role.KEY && part.index() < 0 ? name + " key" : name;
    }

    /** The path without the steps into boxes, so that a field has one name in a game and in a file. */
    FieldPath shownPath() {
        return parent == null ? place : parent.shownPath().then(part.step());
    }

    public Kind kind() {
        return part.kind();
    }

    public Hints hints() {
        return part.hints();
    }

    public Shape shape() {
        return shape;
    }

    /** The first entity's value. */
    public Value value() {
        return values.get(0);
    }

    public Optional<Overridden> overridden() {
        return host.overridden(owner, place);
    }

    public boolean isMixed() {
        return mixed;
    }

    /** A counter that increases whenever the values change. */
    public int changes() {
        return changes;
    }

    public Entry entry() {
        return entry;
    }

    public Children children() {
        return children;
    }

    /** The key that is edited beside this value, in a map or an untyped object. */
    public @Nullable Field key() {
        return key;
    }

    public NumberScale scale() {
        return new NumberScale(shape.kind(), part.hints(), value());
    }

    /** Why the last edit was refused, or the empty string. */
    public String problem() {
        return problem;
    }

    public boolean isReadOnly() {
        return part.hints().readOnly() || (role() == Role.KEY && isFixed()) || (parent != null && parent.isReadOnly());
    }

    /** Whether this is a shared object or the table of them. Other fields depend on their names and classes. */
    public boolean isFixed() {
        if (place.steps().size() > 2) {
            return false;
        }
        Field root = this;
        while (root.parent != null) {
            root = root.parent;
        }
        TypeDef type = Kinds.typeOf(host.schema(), root.kind());
        return type != null && SharedObjects.is(type);
    }

    public boolean isEditable() {
        return host.isEditable() && !isReadOnly() && shape.editor() != Editor.OPAQUE;
    }

    public boolean isNullable() {
        return !Kinds.isPrimitive(part.placeKind())
                && !isFixed()
                && role() != Role.ROOT
                && role() != Role.KEY
                && role() != Role.PAIR;
    }

    /** Whether a drag can follow this number or colour. A set or a map sorts itself as its members and keys change. */
    public boolean isDraggable() {
        return (shape.editor() == Editor.NUMBER || shape.editor() == Editor.COLOR) && isEditable() && !isSorted();
    }

    private boolean isSorted() {
        return role() == Role.MEMBER || role() == Role.KEY || (parent != null && parent.isSorted());
    }

    /** The name of the entity that this field refers to, or null if it is dead. */
    public @Nullable String nameOf(Value.Ref reference) {
        return binding.nameOf(reference.target());
    }

    public void set(Value value) {
        entry.discard();
        follow(write(value), succeeded -> {});
    }

    /** Makes each entity's new value from its own. The function may refuse by throwing a {@code ValueException}. */
    public void change(String label, UnaryOperator<Value> change) {
        entry.discard();
        follow(binding.change(label, path, change), succeeded -> {});
    }

    /** As {@link #change}, for the whole place: a boxed value is given with its class, and may get another. */
    void replace(String label, UnaryOperator<Value> change) {
        entry.discard();
        follow(binding.change(label, place, change), succeeded -> {});
    }

    /** Changes one item of each entity's collection. */
    void changeItem(String label, Function<Value, ItemEdit> edit) {
        follow(binding.changeItem(label, path, shape.editor() == Editor.MAP, edit), succeeded -> {});
    }

    /** Starts from what was typed, unless that was refused. */
    public Binding.Drag drag() {
        entry.leave();
        if (!problem.isEmpty()) {
            entry.revert();
        }
        return binding.drag("Set " + name(), path, this::fail);
    }

    /** Shows an explanation beside the field, or with the empty string takes it away. */
    public void explain(String text) {
        problem = text;
        changed();
    }

    public void fail(Throwable failure) {
        if (disposed) {
            host.report("Set " + name(), UiFutures.cause(failure));
        } else {
            explain(Failures.explain(failure));
        }
    }

    CompletableFuture<Void> write(Value value) {
        String refusal = JdkTexts.refusal(host.schema(), kind(), value);
        return refusal != null
                ? CompletableFuture.failedFuture(Failures.refusal(refusal))
                : binding.set("Set " + name(), value.isNull() ? place : path, value);
    }

    CompletableFuture<Void> writeColor(int argb) {
        Shape form = shape;
        return binding.change("Set " + name(), path, old -> Colors.stored(form, old, argb));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Both outcomes are handled here.
    void follow(CompletableFuture<Void> edit, Consumer<Boolean> ended) {
        edit.whenComplete((nothing, failure) -> {
            ended.accept(failure == null);
            if (failure == null) {
                explain("");
            } else {
                fail(failure);
            }
        });
    }

    void changed() {
        if (!disposed) {
            host.changed();
        }
    }

    List<Value> values() {
        return values;
    }

    Part part() {
        return part;
    }

    /** The values as their holder has them, a boxed one with its class. */
    List<Value> placeValues() {
        return placeValues;
    }

    @Nullable
    Field parent() {
        return parent;
    }
}
