package dev.espalier.editor.panels.hierarchy;

import dev.espalier.editor.document.session.HiddenAndLocked;
import dev.espalier.editor.ui.widgets.DisplayText;
import dev.espalier.editor.ui.widgets.Widgets;
import dev.espalier.reflect.internal.values.HandleBits;
import java.util.List;
import javafx.css.PseudoClass;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.scene.AccessibleRole;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.image.ImageView;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Paints a {@link HierarchyRow}: the fold arrow, a thumbnail or an icon, the name, the number of children, the handle, the eye and the lock. */
final class HierarchyRowView extends HBox {
    static final double ARROW_WIDTH = 20;
    static final double PICTURE_WIDTH = 22;
    private static final double THUMBNAIL_SIZE = 16;
    private static final double SWITCH_WIDTH = 20;
    private static final PseudoClass ON = PseudoClass.getPseudoClass("on");
    private static final PseudoClass PICTURE = PseudoClass.getPseudoClass("picture");

    private static final PseudoClass SELECTED = PseudoClass.getPseudoClass("selected");
    private static final PseudoClass CURSOR = PseudoClass.getPseudoClass("cursor");
    private static final PseudoClass UNNAMED = PseudoClass.getPseudoClass("unnamed");
    private static final PseudoClass DORMANT = PseudoClass.getPseudoClass("dormant");

    private static final PseudoClass PREFAB = PseudoClass.getPseudoClass("prefab");

    private final FontIcon box = new FontIcon(Feather.BOX);
    private final FontIcon prefabIcon = new FontIcon(Feather.COPY);
    private final FontIcon arrow = new FontIcon(Feather.CHEVRON_RIGHT);
    private final Label name = Widgets.label("", "entity-name");
    private final Label count = Widgets.label("", "child-count");
    private final Label state = Widgets.label("", "entity-handle");
    private final Label handle = Widgets.label("", "entity-handle", "handle");
    private final FontIcon typeIcon = Widgets.styled(new FontIcon(Feather.DISC), "entity-icon");

    private final ImageView thumbnail = new ImageView();
    private final StackPane thumbnailBox = new StackPane(thumbnail, typeIcon);
    private final FontIcon eyeIcon = new FontIcon(Feather.EYE);
    private final FontIcon lockIcon = new FontIcon(Feather.UNLOCK);
    private final Label eye = Widgets.label("", "row-switch", "eye");
    private final Label lock = Widgets.label("", "row-switch", "lock");

    HierarchyRowView() {
        eye.setGraphic(eyeIcon);
        lock.setGraphic(lockIcon);
        for (Label button : List.of(eye, lock)) {
            button.setMinWidth(SWITCH_WIDTH);
            button.setMaxHeight(Double.MAX_VALUE);
            button.setAlignment(Pos.CENTER);
            button.setAccessibleRole(AccessibleRole.BUTTON);
            Widgets.tip(button, button::getAccessibleText);
        }
        setMargin(handle, new Insets(0, 4, 0, 0));
        thumbnail.setPreserveRatio(true);
        thumbnail.setFitWidth(THUMBNAIL_SIZE);
        thumbnail.setFitHeight(THUMBNAIL_SIZE);
        thumbnailBox.getStyleClass().add("entity-thumbnail");
        thumbnailBox.setMinSize(THUMBNAIL_SIZE, THUMBNAIL_SIZE);
        thumbnailBox.setMaxSize(THUMBNAIL_SIZE, THUMBNAIL_SIZE);
        setMargin(thumbnailBox, new Insets(0, PICTURE_WIDTH - THUMBNAIL_SIZE, 0, 0));

        StackPane fold = new StackPane(arrow);
        fold.setMinWidth(ARROW_WIDTH);
        Region gap = new Region();
        setHgrow(gap, Priority.ALWAYS);
        setMargin(count, new Insets(0, 0, 0, 6));
        count.setMinWidth(USE_PREF_SIZE);
        count.managedProperty().bind(count.visibleProperty());
        handle.setMinWidth(USE_PREF_SIZE);
        setAlignment(Pos.CENTER_LEFT);
        setAccessibleRole(AccessibleRole.TEXT);
        getChildren().addAll(fold, thumbnailBox, name, count, state, gap, handle, eye, lock);
    }

    /** Whether a node is, or is in, a row's eye or a row's lock. */
    static boolean isSwitch(@Nullable Node node, String which) {
        return node != null
                && (node.getStyleClass().containsAll(List.of("row-switch", which))
                        || isSwitch(node.getParent(), which));
    }

    private void paintPicture(@Nullable HierarchyRow line, long entity, @Nullable EntityThumbnails thumbnails) {
        thumbnail.setImage(thumbnails == null ? null : thumbnails.of(entity));
        thumbnailBox.pseudoClassStateChanged(PICTURE, thumbnail.getImage() != null);
        typeIcon.setVisible(line != null && thumbnail.getImage() == null);
        Ikon known = thumbnails == null ? null : thumbnails.iconOf(entity);
        Widgets.setIcon(
                typeIcon, known != null ? known : line != null && line.children() > 0 ? Feather.FOLDER : Feather.DISC);
    }

    private void paintSwitches(boolean loaded, boolean hidden, boolean locked) {
        Widgets.setIcon(eyeIcon, hidden ? Feather.EYE_OFF : Feather.EYE);
        Widgets.setIcon(lockIcon, locked ? Feather.LOCK : Feather.UNLOCK);
        eye.pseudoClassStateChanged(ON, hidden);
        lock.pseudoClassStateChanged(ON, locked);
        eye.setAccessibleText((hidden ? "Show " : "Hide ") + name.getText());
        lock.setAccessibleText((locked ? "Unlock " : "Lock ") + name.getText());
        eye.setVisible(loaded);
        lock.setVisible(loaded);
    }

    /** A null row is one that has not loaded yet. */
    void paint(
            @Nullable HierarchyRow line,
            double nameLeft,
            boolean selected,
            boolean cursor,
            HiddenAndLocked hiddenAndLocked,
            @Nullable EntityThumbnails thumbnails) {
        long entity = line == null ? HandleBits.NONE : HandleBits.parse(line.entity());
        paintPicture(line, entity, thumbnails);
        boolean hidden = hiddenAndLocked.hidden().contains(entity);
        boolean locked = hiddenAndLocked.locked().contains(entity);
        String given = line == null ? null : line.name();
        int children = line == null ? 0 : line.children();
        setPadding(new Insets(0, 2, 0, nameLeft - ARROW_WIDTH));
        name.setText(line == null ? "…" : given == null ? "unnamed" : DisplayText.oneLine(given));
        name.pseudoClassStateChanged(UNNAMED, given == null);
        paintSwitches(line != null, hidden, locked);
        String prefab = line == null ? null : line.prefab();
        name.pseudoClassStateChanged(PREFAB, prefab != null && !prefab.equals("prefab"));
        name.setGraphic("instance".equals(prefab) ? box : "prefab".equals(prefab) ? prefabIcon : null);
        String dormant = line == null ? null : line.state();
        name.pseudoClassStateChanged(DORMANT, dormant != null);
        state.setText(dormant == null ? "" : dormant);
        state.setManaged(dormant != null);
        handle.setText(line == null ? "" : line.entity());
        count.setText(children > 0 ? DisplayText.number(children) : "");
        count.setVisible(children > 0);
        arrow.setVisible(children > 0);
        arrow.setRotate(line != null && line.unfolded() ? 90 : 0);
        pseudoClassStateChanged(SELECTED, selected);
        pseudoClassStateChanged(CURSOR, cursor);
        setAccessibleText(name.getText() + " " + handle.getText() + (children > 0 ? ", children: " + children : "")
                + (dormant == null ? "" : ", " + dormant)
                + (prefab == null ? "" : prefab.equals("prefab") ? ", prefab" : ", prefab " + prefab)
                + (hidden ? ", hidden" : "") + (locked ? ", locked" : ""));
    }
}
