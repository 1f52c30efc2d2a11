package dev.espalier.editor.workbench;

import dev.espalier.editor.document.ClientSession;
import dev.espalier.editor.document.Link;
import dev.espalier.editor.theme.Widgets;
import dev.espalier.inspector.internal.wire.Farewell;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Says why a world cannot be edited just now. */
final class Banner extends HBox {
    private final ClientSession session;
    private final FontIcon icon = new FontIcon(Feather.INFO);
    private final Label heading = Widgets.wholeLabel("", "banner-heading");
    private final Label detail = new Label();

    Banner(ClientSession session) {
        this.session = session;
        setId("banner");

        getChildren().addAll(icon, heading, detail);
        session.link().subscribe(link -> update());
        session.editable().addListener((property, before, now) -> update());
    }

    private void update() {
        Link link = session.link().getValue();
        Widgets.present(this, link != Link.UP || !session.editable().get());
        switch (link) {
            case GONE -> sayGone();
            case STALLED ->
                say(
                        "stalled",
                        Feather.CLOCK,
                        "The game is not reaching its sync point.",
                        "It may be in a menu, at a breakpoint, or hung. The tab carries on when it does.");
            case UP -> say("read-only", Feather.LOCK, "Read-only.", "The game lets the editor look but not change.");
        }
    }

    private void sayGone() {
        String reason = session.client().ended().getNow("");
        if (Farewell.ofRunningGame(reason)) {
            say(
                    "gone",
                    Feather.LOG_OUT,
                    Character.toUpperCase(reason.charAt(0)) + reason.substring(1) + ".",
                    "This is its last known state. The tab carries on with the next world that this game serves.");
        } else {
            say(
                    "gone",
                    Feather.POWER,
                    "The game has exited.",
                    "This is its last known state. The tab reconnects when a world named "
                            + session.info().getValue().name() + " is back.");
        }
    }

    private void say(String style, Ikon symbol, String what, String more) {
        getStyleClass().setAll("banner", style);
        icon.setIconCode(symbol);
        heading.setText(what);
        detail.setText(more);
    }
}
