package dev.espalier.editor.ui.theme;

import atlantafx.base.theme.PrimerDark;
import atlantafx.base.theme.PrimerLight;
import java.util.Objects;
import javafx.application.Application;
import javafx.scene.Scene;
import javafx.scene.control.ButtonBar;
import javafx.scene.control.DialogPane;

/** The editor's colour schemes. */
public enum EditorTheme {
    DARK,
    LIGHT;

    private static final String CANCEL_THEN_CONFIRM = "+NCYO";

    /** Switches every window to this theme. */
    public void apply() {
        Application.setUserAgentStylesheet(
                (this == DARK ? new PrimerDark() : new PrimerLight()).getUserAgentStylesheet());
    }

    /** Adds the editor's style rules, which apply in both themes, to a scene, and sets a dialog's button order. */
    public static void style(Scene scene) {
        scene.getStylesheets().add(sheet(EditorTheme.class, "editor.css"));
        TruncationTooltips.explainIn(scene);
        if (scene.getRoot() instanceof DialogPane dialog && dialog.lookup(".button-bar") instanceof ButtonBar bar) {
            bar.setButtonOrder(CANCEL_THEN_CONFIRM);
        }
    }

    /** The address of a style sheet that lies beside a class. */
    public static String sheet(Class<?> owner, String name) {
        return Objects.requireNonNull(owner.getResource(name), name).toExternalForm();
    }
}
