package dev.espalier.editor.fields.view;

import dev.espalier.editor.fields.Contents;
import dev.espalier.editor.fields.Field;
import dev.espalier.editor.fields.Shape.Editor;
import dev.espalier.editor.fields.Transfers;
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
final class FieldMenu {
    private FieldMenu() {}

    /** Opens it on a right click in a part of a row, and by the menu key even in a text box, which has its own. */
    static void offer(Node part, Field field, Node anchor, Runnable rename) {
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

    static ContextMenu of(Field field, Node anchor, Runnable rename) {
        ContextMenu menu = new ContextMenu();
        List<MenuItem> items = menu.getItems();
        boolean editable = field.isEditable();
        items.addAll(Controls.prefabItems(field));
        if (Transfers.canReset(field)) {
            items.add(Controls.item(
                    "Reset to Default", editable && Transfers.hasDefault(field), () -> Transfers.reset(field)));
        }
        if (field.isNullable()) {
            boolean isNull = !field.isMixed() && field.value().isNull();
            items.add(Controls.item("Set to Null", editable && !isNull, () -> field.set(Value.ofNull())));
        }
        if (field.shape().editor() == Editor.TEXT) {
            items.add(Controls.item("Set to Empty Text", editable, () -> field.set(Value.of(""))));
        }
        if (field.shape().kind() == Kind.Scalar.UUID) {
            items.add(Controls.item(
                    "New Random UUID",
                    editable,
                    () -> field.change(
                            "Set " + field.name(),
                            old -> Value.of(UUID.randomUUID().toString()))));
        }
        if (field.kind() == Kind.Scalar.ANY) {
            Menu sorts = new Menu("Replace With");
            sorts.getItems().addAll(Pickers.untypedItems(field, anchor, field::set));
            sorts.setDisable(!editable);
            items.add(sorts);
        }
        items.add(Controls.item("Copy Value", !field.isMixed(), () -> Controls.copy(Transfers.copy(field))));
        if (field.role() != Field.Role.PAIR) {
            items.add(Controls.item("Paste Value", editable, () -> Transfers.paste(field, Controls.clipboard())));
        }
        if (Contents.canRemove(field)) {
            items.add(new SeparatorMenuItem());
            addStructure(field, items, rename);
        }
        items.addAll(OfferedItems.of(field));
        return menu;
    }

    private static void addStructure(Field field, List<MenuItem> items, Runnable rename) {
        boolean open = field.host().isEditable() && !field.isReadOnly();
        int position = Contents.position(field);
        if (position >= 0) {
            items.add(move("Move Up", field, position - 1, open));
            items.add(move("Move Down", field, position + 1, open));
            items.add(
                    Controls.item("Duplicate", open && Contents.canDuplicate(field), () -> Contents.duplicate(field)));
        }
        if (field.role() == Field.Role.UNTYPED) {
            items.add(Controls.item("Rename", open, rename));
        }
        items.add(Controls.item("Remove", open, () -> Contents.remove(field)));
    }

    private static MenuItem move(String text, Field item, int position, boolean open) {
        return Controls.item(text, open && Contents.canMoveTo(item, position), () -> Contents.move(item, position));
    }
}
