package dev.espalier.editor.testing;

import static org.assertj.core.api.Assertions.assertThat;

import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.Pane;
import javafx.scene.layout.VBox;
import org.junit.jupiter.api.Test;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

class AuditTest extends UiTest {
    @Test
    void eachKindOfFaultIsFound() {
        Pane pane = show(300, 200, () -> {
            Label cut = new Label("Far too long for its room");
            cut.setMaxWidth(40);
            Label faint = new Label("Faint");
            faint.setOpacity(0.3);
            Button beyond = new Button("Beyond");
            beyond.setTranslateX(280);
            return new VBox(new Button(null, new FontIcon(Feather.X)), cut, faint, beyond, new Button("Two Capitals"));
        });

        assertThat(String.join("\n", Fx.get(() -> Audit.of(pane.getScene().getWindow()))))
                .contains(
                        "'' has no name",
                        "'' has no tooltip",
                        "room' is cut short",
                        "'Faint' has a contrast of",
                        "'Beyond' reaches outside its panel",
                        "'Two Capitals' is not in sentence case");
    }
}
