package dev.espalier.editor.panels.fields;

import dev.espalier.editor.panels.fields.FieldModel.Role;
import dev.espalier.editor.panels.fields.FieldShape.Editor;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.value.Num;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The fields inside a field. There are none while it is closed, and a long collection shows one page of them. */
public final class FieldChildren {
    public static final int PAGE = 25;

    private static final int OPEN_ITEMS = 6;
    private static final int OPEN_DEPTH = 2;

    private final FieldModel holder;
    private List<FieldModel> shown = List.of();
    private int count;
    private int first;
    private @Nullable Boolean openAtFirst;
    private @Nullable Predicate<FieldPart> wanted;

    FieldChildren(FieldModel holder) {
        this.holder = holder;
    }

    public List<FieldModel> shown() {
        return shown;
    }

    /** How many there are, on all pages. */
    public int count() {
        return count;
    }

    /** The position of the first one that is shown. */
    public int first() {
        return first;
    }

    public boolean isPaged() {
        return isOpen() && holder.shape().isCollection() && count > PAGE;
    }

    public boolean canFold() {
        return count > 0 && holder.role() != Role.ROOT && holder.shape().editor() != Editor.STRIP;
    }

    public boolean isOpen() {
        return !canFold() || holder.host().folds().isOpen(holder.name(), Boolean.TRUE.equals(openAtFirst));
    }

    public void setOpen(boolean open) {
        if (holder.role() != Role.ROOT) {
            holder.host().folds().setOpen(holder.name(), open);
        }
        holder.changed();
    }

    /** Turns to the page that holds this position. */
    public void turnTo(int position) {
        first = Math.max(0, position) / PAGE * PAGE;
        holder.changed();
    }

    /** Opens the field, and turns to the page of such a part once there is one. */
    void reveal(Predicate<FieldPart> part) {
        wanted = part;
        setOpen(true);
    }

    void update() {
        List<FieldPart> parts = FieldPartLister.of(holder);
        count = parts.size();
        if (openAtFirst == null && count > 0) {
            // Decided once, so that a list does not fold itself as the game fills it.
            openAtFirst = holder.shape().editor() != Editor.COLOR
                    && holder.shownPath().steps().size() <= OPEN_DEPTH
                    && (count <= OPEN_ITEMS || !holder.shape().isCollection());
        }
        if (wanted != null) {
            for (int i = 0; i < count && wanted != null; i++) {
                if (wanted.test(parts.get(i))) {
                    first = i / PAGE * PAGE;
                    wanted = null;
                }
            }
        }
        first = isPaged() ? Math.min(first, (count - 1) / PAGE * PAGE) : 0;
        show(isPaged() ? parts.subList(first, Math.min(count, first + PAGE)) : isOpen() ? parts : List.of());
    }

    private void show(List<FieldPart> parts) {
        if (parts.isEmpty() && shown.isEmpty()) {
            return;
        }
        Map<String, FieldModel> old = new HashMap<>();
        shown.forEach(field -> old.put(field.label(), field));
        List<FieldModel> next = new ArrayList<>();
        for (FieldPart listed : parts) {
            FieldPart part = FieldPartLister.unboxed(holder, listed);
            FieldModel kept = old.get(part.label());
            FieldModel field = kept != null && kept.part().equals(part) ? kept : holder.child(part);
            field.updateFrom(holder.values());
            next.add(field);
        }
        List<FieldModel> gone = new ArrayList<>(shown);
        gone.removeAll(next);
        shown = next;
        gone.forEach(FieldModel::dispose);
    }

    /** The shown fields by row: coordinates such as {@code x, y} or {@code scaleX, scaleY} share one. */
    public List<List<FieldModel>> rows() {
        if (holder.shape().editor() == Editor.STRIP && shown.stream().allMatch(FieldChildren::isShort)) {
            return List.of(shown);
        }
        List<List<FieldModel>> rows = new ArrayList<>();
        List<FieldModel> row = new ArrayList<>();
        for (FieldModel field : shown) {
            if (row.isEmpty() || !follows(row.get(row.size() - 1), field)) {
                row = new ArrayList<>();
                rows.add(row);
            }
            row.add(field);
        }
        return rows;
    }

    private static boolean follows(FieldModel before, FieldModel field) {
        String name = before.label();
        if (!isShort(before) || !isShort(field) || !name.matches(".{0,6}[xyXY]")) {
            return false;
        }
        int last = name.length() - 1;
        return field.label().equals(name.substring(0, last) + (char) (name.charAt(last) + 1));
    }

    private static boolean isShort(FieldModel field) {
        if (field.shape().editor() != Editor.NUMBER) {
            return false;
        }
        return field.role() == Role.UNTYPED
                ? field.kind() == Kind.Scalar.ANY && field.value() instanceof Num
                : field.role() == Role.FIELD && FieldShape.isShortNumber(field.kind(), field.hints());
    }
}
