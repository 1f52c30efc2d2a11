package dev.espalier.editor.panels.fields;

import dev.espalier.ecs.internal.core.binding.SharedObjects;
import dev.espalier.editor.document.session.FieldActions;
import dev.espalier.editor.panels.fields.FieldShape.Editor;
import dev.espalier.editor.ui.tasks.UiFutures;
import dev.espalier.reflect.internal.values.ItemEdit;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.internal.values.kinds.KindQueries;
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
public final class FieldModel {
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
    private final FieldBinding binding;
    private final @Nullable FieldModel parent;
    private final FieldPart part;
    private final String owner;
    /** Where the field is in its component. */
    private final FieldPath place;

    /** Where the edited value is, which for a boxed one is a step further. */
    private final FieldPath path;

    private final FieldTextDraft entry = new FieldTextDraft(this);
    private final FieldChildren children = new FieldChildren(this);
    private @Nullable FieldModel key;
    private List<Value> values = List.of();
    private List<Value> placeValues = List.of();
    private FieldShape shape = new FieldShape(Editor.ABSENT, Kind.Scalar.ANY, null);
    private boolean mixed;
    private String problem = "";
    private int changes;
    private boolean disposed;

    private FieldModel(
            FieldHost host, FieldBinding binding, @Nullable FieldModel parent, FieldPart part, String owner) {
        this.host = host;
        this.binding = binding;
        this.parent = parent;
        this.part = part;
        this.owner = owner;
        place = parent == null ? part.step() : parent.path.then(part.step());
        path = part.isBoxed() ? place.key(ValueTrees.BARE) : place;
    }

    /** A whole value, such as a component. Call {@link #update} before showing it. */
    public static FieldModel root(FieldHost host, FieldBinding binding, String name, Kind kind) {
        return new FieldModel(
                host, binding, null, FieldPart.of(Role.ROOT, "value", FieldPath.root(), kind, FieldHints.NONE), name);
    }

    /** An action's argument. */
    public static FieldModel parameter(FieldHost host, FieldBinding binding, String name, FieldDef declared) {
        return new FieldModel(host, binding, null, FieldPart.declared(Role.FIELD, FieldPath.root(), declared), name);
    }

    FieldModel child(FieldPart inner) {
        FieldBinding through = inner.role() == Role.PAYLOAD ? EnclosingValueBinding.below(binding, path) : binding;
        FieldModel child = new FieldModel(host, through, this, inner, owner);
        Kind keyKind = inner.key();
        if (keyKind != null) {
            boolean paired = inner.index() >= 0;
            FieldPath step = paired ? inner.step().prefix(1).index(0) : inner.step();
            FieldBinding keys =
                    paired ? binding : new MapKeyBinding(binding, path, ValueTrees.unescapeKey(inner.name()));
            child.key = new FieldModel(
                    host, keys, this, FieldPart.of(Role.KEY, "key", step, keyKind, FieldHints.NONE), owner);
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
                ? given.stream().map(box -> box.asStruct().get(ValueTrees.BARE)).toList()
                : given;
        if (!values.isEmpty() && !values.equals(next)) {
            changes++;
        }
        values = next;
        mixed = next.stream().skip(1).anyMatch(value -> !value.equals(next.get(0)));
        shape = part.role() == Role.PAIR
                ? new FieldShape(Editor.PAIR, part.kind(), null)
                : FieldShape.of(host.schema(), part, next);
        children.update();
    }

    void updateFrom(List<Value> holders) {
        update(holders.stream().map(part::in).toList());
        if (key != null) {
            key.update(List.of(
                    part.index() >= 0 ? key.part.in(holders.get(0)) : Value.of(ValueTrees.unescapeKey(part.name()))));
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
        children.shown().forEach(FieldModel::dispose);
    }

    public FieldHost host() {
        return host;
    }

    /** What other panels offer for this field, such as a breakpoint. */
    public List<FieldActions.Action> actions() {
        return host.actions(root(), path, value());
    }

    /** What lets the user set this field by clicking in the viewport, if it is a point, a path, an area or a radius. */
    public Optional<Runnable> drawing() {
        return role() == Role.FIELD && isEditable() ? host.drawing(owner, path) : Optional.empty();
    }

    /** Asks the world, since its schema does not say. */
    public CompletableFuture<Boolean> isFinal() {
        return host.isFinal(root(), place);
    }

    /** Null unless the value only stands for a game's object. A position in a set or among pairs does not name one. */
    public @Nullable FieldExpansion expansion() {
        boolean standsIn = shape.editor() == Editor.OPAQUE
                || (shape.editor() == Editor.ART && !value().isNull())
                || (shape.editor() == Editor.ENTITY && parent == null);
        return standsIn && !isSorted() && !isInPair() ? host.expansion(root(), shownPath()) : null;
    }

    private boolean isInPair() {
        return role() == Role.PAIR || (parent != null && parent.isInPair());
    }

    private FieldModel root() {
        return parent == null ? this : parent.root();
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

    public FieldHints hints() {
        return part.hints();
    }

    public FieldShape shape() {
        return shape;
    }

    /** The first entity's value. */
    public Value value() {
        return values.get(0);
    }

    public Optional<OverrideActions> overridden() {
        return host.overridden(owner, place);
    }

    public boolean isMixed() {
        return mixed;
    }

    /** A counter that increases whenever the values change. */
    public int changes() {
        return changes;
    }

    public FieldTextDraft entry() {
        return entry;
    }

    public FieldChildren children() {
        return children;
    }

    /** The key that is edited beside this value, in a map or an untyped object. */
    public @Nullable FieldModel key() {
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
        FieldModel root = root();
        TypeDef type = KindQueries.typeOf(host.schema(), root.kind());
        return type != null && SharedObjects.is(type);
    }

    public boolean isEditable() {
        return host.isEditable() && !isReadOnly() && shape.editor() != Editor.OPAQUE;
    }

    public boolean isNullable() {
        return !KindQueries.isPrimitive(part.placeKind())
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
    public FieldBinding.Drag drag() {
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
            explain(EditFailures.explain(failure));
        }
    }

    CompletableFuture<Void> write(Value value) {
        String refusal = JdkTextValues.refusal(host.schema(), kind(), value);
        return refusal != null
                ? CompletableFuture.failedFuture(EditFailures.refusal(refusal))
                : binding.set("Set " + name(), value.isNull() ? place : path, value);
    }

    CompletableFuture<Void> writeColor(int argb) {
        FieldShape form = shape;
        return binding.change("Set " + name(), path, old -> ColorValues.stored(form, old, argb));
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

    FieldPart part() {
        return part;
    }

    /** The values as their holder has them, a boxed one with its class. */
    List<Value> placeValues() {
        return placeValues;
    }

    @Nullable
    FieldModel parent() {
        return parent;
    }
}
