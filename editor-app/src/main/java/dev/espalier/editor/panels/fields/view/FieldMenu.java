package dev.espalier.editor.panels.fields.view;

import dev.espalier.editor.panels.fields.CollectionEdits;
import dev.espalier.editor.panels.fields.FieldModel;
import dev.espalier.editor.panels.fields.FieldShape.Editor;
import dev.espalier.editor.panels.fields.ValueReplacer;
import dev.espalier.editor.ui.widgets.TextClipboard;
import dev.espalier.editor.ui.widgets.Widgets;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.value.Value;
import java.util.List;
import java.util.UUID;
import javafx.event.EventHandler;
import javafx.scene.Node;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.input.ContextMenuEvent;

/** The context menu of one field, built on demand. */
public final class FieldMenu {
    private FieldMenu() {}

    /** Opens it on a right click in a part of a row, and by the menu key even in a text box, which has its own. */
    static void offer(Node part, FieldModel field, Node anchor, Runnable rename) {
        EventHandler<ContextMenuEvent> open = request -> {
            of(field, anchor, rename).show(part, request.getScreenX(), request.getScreenY());
            request.consume();
        };
        part.setOnContextMenuRequested(open);
        part.addEventFilter(ContextMenuEvent.CONTEXT_MENU_REQUESTED, request -> {
            if (request.isKeyboardTrigger()) {
                open.handle(request);
            }
        });
    }

    static ContextMenu of(FieldModel field, Node anchor, Runnable rename) {
        ContextMenu menu = new ContextMenu();
        List<MenuItem> items = menu.getItems();
        boolean editable = field.isEditable();
        items.addAll(prefabItems(field));
        if (ValueReplacer.canReset(field)) {
            items.add(Widgets.item(
                    "Reset to Default", editable && ValueReplacer.hasDefault(field), () -> ValueReplacer.reset(field)));
        }
        if (field.isNullable()) {
            boolean isNull = !field.isMixed() && field.value().isNull();
            MenuItem toNull = Widgets.item("Set to Null", editable && !isNull, () -> field.set(Value.ofNull()));
            items.add(toNull);
            if (!toNull.isDisable()) {
                // Without an answer the item stays enabled, and the world refuses the edit.
                var unused = field.isFinal().thenAccept(toNull::setDisable);
            }
        }
        if (field.shape().editor() == Editor.TEXT) {
            items.add(Widgets.item("Set to Empty Text", editable, () -> field.set(Value.of(""))));
        }
        if (field.shape().kind() == Kind.Scalar.UUID) {
            items.add(Widgets.item(
                    "New Random UUID",
                    editable,
                    () -> field.change(
                            "Set " + field.name(),
                            old -> Value.of(UUID.randomUUID().toString()))));
        }
        if (field.kind() == Kind.Scalar.ANY) {
            Menu sorts = new Menu("Replace With");
            sorts.getItems().addAll(FieldPickers.untypedItems(field, anchor, field::set));
            sorts.setDisable(!editable);
            items.add(sorts);
        }
        items.add(Widgets.item("Copy Value", !field.isMixed(), () -> TextClipboard.copy(ValueReplacer.copy(field))));
        if (field.role() != FieldModel.Role.PAIR) {
            items.add(Widgets.item("Paste Value", editable, () -> ValueReplacer.paste(field, TextClipboard.text())));
        }
        if (CollectionEdits.canRemove(field)) {
            items.add(new SeparatorMenuItem());
            addStructure(field, items, rename);
        }
        items.addAll(ContributedMenuItems.of(field));
        return menu;
    }

    private static void addStructure(FieldModel field, List<MenuItem> items, Runnable rename) {
        boolean open = field.host().isEditable() && !field.isReadOnly();
        int position = CollectionEdits.position(field);
        if (position >= 0) {
            items.add(move("Move Up", field, position - 1, open));
            items.add(move("Move Down", field, position + 1, open));
            items.add(Widgets.item(
                    "Duplicate", open && CollectionEdits.canDuplicate(field), () -> CollectionEdits.duplicate(field)));
        }
        if (field.role() == FieldModel.Role.UNTYPED) {
            items.add(Widgets.item("Rename", open, rename));
        }
        items.add(Widgets.item("Remove", open, () -> CollectionEdits.remove(field)));
    }

    private static MenuItem move(String text, FieldModel item, int position, boolean open) {
        return Widgets.item(
                text, open && CollectionEdits.canMoveTo(item, position), () -> CollectionEdits.move(item, position));
    }

    /** The menu entries for a value that differs from its prefab's, with a line after them; none for any other. */
    public static List<MenuItem> prefabItems(FieldModel field) {
        return field.overridden()
                .map(it -> List.of(
                        Widgets.item("Revert to Prefab", field.host().isEditable(), it.revert()),
                        Widgets.item("Apply to Prefab", it.canApply(), it.apply()),
                        new SeparatorMenuItem()))
                .orElse(List.of());
    }
}
