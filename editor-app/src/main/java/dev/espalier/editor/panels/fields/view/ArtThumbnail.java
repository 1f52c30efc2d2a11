package dev.espalier.editor.panels.fields.view;

import dev.espalier.editor.panels.fields.ArtLibrary;
import dev.espalier.editor.ui.widgets.Widgets;
import java.util.List;
import javafx.beans.value.ChangeListener;
import javafx.beans.value.WeakChangeListener;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.Tooltip;
import javafx.scene.image.ImageView;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;

/** A small picture of some art, which appears once its pixels have arrived. A tooltip shows it larger. */
final class ArtThumbnail extends StackPane {
    private static final double SIDE = 22;
    private static final double ENLARGED = 128;

    private final ArtLibrary library;
    private final ImageView small = view(SIDE);
    private final ImageView large = view(ENLARGED);
    private final ChangeListener<Number> onChange = (source, before, now) -> paint();
    private @Nullable String name;

    ArtThumbnail(ArtLibrary library) {
        this.library = library;
        getStyleClass().add("art-thumbnail");
        setMinSize(SIDE, SIDE);
        setMaxSize(SIDE, SIDE);
        getChildren().add(small);
        library.changes().addListener(new WeakChangeListener<>(onChange));
        Widgets.onFirstVisit(this, () -> {
            Tooltip tip = new Tooltip();
            tip.setGraphic(large);
            tip.setContentDisplay(ContentDisplay.TOP);
            tip.setOnShowing(event -> tip.setText(name));
            Tooltip.install(this, tip);
        });
    }

    private static ImageView view(double side) {
        ImageView view = new ImageView();
        view.setFitWidth(side);
        view.setFitHeight(side);
        view.setPreserveRatio(true);
        return view;
    }

    void show(@Nullable String art) {
        name = art;
        paint();
    }

    private void paint() {
        ArtLibrary.Thumbnail found = name == null ? null : library.thumbnail(name);
        for (ImageView view : List.of(small, large)) {
            view.setImage(found == null ? null : found.image());
            view.setRotate(found != null && found.turned() ? 90 : 0);
        }
    }
}
