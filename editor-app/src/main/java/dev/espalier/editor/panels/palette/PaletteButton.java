package dev.espalier.editor.panels.palette;

import dev.espalier.editor.ui.widgets.Widgets;
import java.util.Optional;
import javafx.geometry.Pos;
import javafx.scene.control.Label;
import javafx.scene.control.ToggleButton;
import javafx.scene.image.Image;
import javafx.scene.image.ImageView;
import javafx.scene.layout.StackPane;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** One entry of the palette: its picture and name, in its own colour. */
final class PaletteButton extends ToggleButton {
    private static final int PICTURE = 32;

    private final PaletteEntry entry;
    private final ImageView picture = new ImageView();
    private final FontIcon icon = new FontIcon(Feather.BOX);

    PaletteButton(PaletteEntry entry) {
        super(entry.name());
        this.entry = entry;
        getStyleClass().setAll("palette-entry");
        setMnemonicParsing(false);
        setAccessibleText("Place " + entry.name());
        Widgets.tip(this, entry::description);
        if (!entry.color().isEmpty()) {
            setStyle("-entry-color: " + entry.color());
        }
        picture.setFitWidth(PICTURE);
        picture.setFitHeight(PICTURE);
        picture.setPreserveRatio(true);
        StackPane frame = Widgets.styled(new StackPane(icon, picture), "picture");
        frame.setMinSize(PICTURE, PICTURE);
        frame.setMaxSize(PICTURE, PICTURE);
        entry.limit().ifPresent(limit -> {
            Label badge = Widgets.label(Integer.toString(limit.count()), "limit");
            StackPane.setAlignment(badge, Pos.BOTTOM_RIGHT);
            frame.getChildren().add(badge);
        });
        setGraphic(frame);
    }

    PaletteEntry entry() {
        return entry;
    }

    void setPicture(Optional<Image> image) {
        picture.setImage(image.orElse(null));
        icon.setVisible(image.isEmpty());
    }
}
