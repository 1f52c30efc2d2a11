package dev.espalier.editor.panels.inspector;

import atlantafx.base.theme.Styles;
import dev.espalier.editor.panels.fields.FieldModel;
import dev.espalier.editor.panels.fields.ValueReplacer;
import dev.espalier.editor.panels.fields.view.ChangeHighlighter;
import dev.espalier.editor.panels.fields.view.ContributedMenuItems;
import dev.espalier.editor.panels.fields.view.FieldMenu;
import dev.espalier.editor.panels.fields.view.FieldRow;
import dev.espalier.editor.ui.widgets.FocusTraversal;
import dev.espalier.editor.ui.widgets.TextClipboard;
import dev.espalier.editor.ui.widgets.Widgets;
import java.util.List;
import javafx.css.PseudoClass;
import javafx.geometry.Insets;
import javafx.geometry.Side;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.Label;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** One component: a heading, and under it the fields and actions. A tag is only the heading. */
final class ComponentView extends VBox {
    private static final PseudoClass TAG = PseudoClass.getPseudoClass("tag");
    private static final PseudoClass OFF = PseudoClass.getPseudoClass("off");

    private static final PseudoClass OVERRIDDEN = PseudoClass.getPseudoClass("overridden");

    private final ComponentModel model;
    private final ChangeHighlighter flashes;
    private final FontIcon arrow = new FontIcon(Feather.CHEVRON_DOWN);
    private final Button title;
    private final Label badge = Widgets.hiddenWhileEmpty(Widgets.wholeLabel("", "badge"));
    private final WorldStateCheckBox enabled;
    private final Button more;
    private final Button remove;
    private final VBox body = new VBox();
    private final HBox buttons = new HBox(6);
    private @Nullable FieldRow fields;
    private List<ComponentActionModel> actions = List.of();
    private List<ComponentActionView> actionViews = List.of();

    ComponentView(ComponentModel model, ChangeHighlighter flashes) {
        this.model = model;
        this.flashes = flashes;
        title = new Button(model.name(), arrow);
        title.setMnemonicParsing(false);
        title.getStyleClass().setAll("section-title");
        title.setAccessibleText(model.name() + " section");
        title.setMaxWidth(Double.MAX_VALUE);
        Widgets.tip(title, model::tooltip);
        title.setOnAction(event -> model.setOpen(model.isTag() || !model.isOpen()));
        title.addEventFilter(KeyEvent.KEY_PRESSED, this::goToNeighbour);
        FocusTraversal.prefer(title);

        remove = Widgets.toolButton(Feather.X, "Remove " + model.name(), model::remove);
        more = Widgets.toolButton(Feather.MORE_VERTICAL, model.name() + " section menu", this::openMenu);
        enabled = new WorldStateCheckBox(
                model.name() + " enabled", "Systems skip a disabled component", model::setEnabled);
        HBox heading = Widgets.row("heading", title, badge, enabled, remove, more);
        heading.setOnContextMenuRequested(event -> menu().show(heading, event.getScreenX(), event.getScreenY()));
        HBox.setHgrow(title, Priority.ALWAYS);
        body.getStyleClass().add("body");
        getStyleClass().add("section");
        getChildren().addAll(heading, body);
    }

    void refresh() {
        boolean open = model.isTag() ? !model.root().problem().isEmpty() : model.isOpen();
        pseudoClassStateChanged(TAG, model.isTag());
        pseudoClassStateChanged(OVERRIDDEN, model.root().overridden().isPresent());
        Widgets.setIcon(arrow, model.isTag() ? Feather.TAG : open ? Feather.CHEVRON_DOWN : Feather.CHEVRON_RIGHT);
        badge.setText(model.badge());
        remove.setDisable(!model.root().host().isEditable());
        Widgets.present(remove, model.canRemove());
        Widgets.present(enabled, model.canDisable());
        enabled.show(model.enabled(), model.root().host().isEditable());
        pseudoClassStateChanged(OFF, model.enabled() == EntityTraitsModel.Share.NONE);
        Widgets.present(body, open);
        if (!open) {
            return;
        }
        if (fields == null) {
            fields = new FieldRow(model.root(), 0, flashes);
            model.buttons()
                    .forEach(it -> buttons.getChildren()
                            .add(Widgets.styled(Widgets.button(it.title(), it.run()), Styles.SMALL)));
            buttons.setPadding(new Insets(2, 8, 4, 8));
            Widgets.present(buttons, !buttons.getChildren().isEmpty());
            body.getChildren().addAll(buttons, fields);
        }
        if (!actions.equals(model.actions())) {
            body.getChildren().removeAll(actionViews);
            actions = model.actions();
            actionViews = actions.stream()
                    .map(action -> new ComponentActionView(action, flashes))
                    .toList();
            body.getChildren().addAll(actionViews);
        }
        buttons.setDisable(!model.root().isEditable());
        fields.refresh();
        actionViews.forEach(view -> view.refresh(model.root().isEditable()));
    }

    /** Up and Down go from heading to heading, past the fields. */
    private void goToNeighbour(KeyEvent key) {
        if ((key.getCode() == KeyCode.UP || key.getCode() == KeyCode.DOWN) && !key.isAltDown()) {
            List<Node> sections = getParent().getChildrenUnmodifiable();
            int next = sections.indexOf(this) + (key.getCode() == KeyCode.UP ? -1 : 1);
            if (next >= 0 && next < sections.size()) {
                FocusTraversal.enter(sections.get(next));
            }
            key.consume();
        }
    }

    private void openMenu() {
        menu().show(more, Side.BOTTOM, 0, 0);
    }

    private ContextMenu menu() {
        FieldModel root = model.root();
        boolean writable = root.isEditable() && !model.isTag();
        ContextMenu menu = new ContextMenu(
                Widgets.item(
                        "Reset to Defaults",
                        writable && ValueReplacer.canReset(root) && ValueReplacer.hasDefault(root),
                        () -> ValueReplacer.reset(root)),
                Widgets.item("Copy Values", !root.isMixed(), () -> TextClipboard.copy(ValueReplacer.copy(root))),
                Widgets.item("Paste Values", writable, () -> ValueReplacer.paste(root, TextClipboard.text())),
                new SeparatorMenuItem(),
                Widgets.item("Remove", root.host().isEditable() && model.canRemove(), model::remove));
        menu.getItems().addAll(0, FieldMenu.prefabItems(root));
        menu.getItems().addAll(ContributedMenuItems.of(root));
        return menu;
    }
}
