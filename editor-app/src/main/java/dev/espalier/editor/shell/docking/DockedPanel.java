package dev.espalier.editor.shell.docking;

import dev.espalier.editor.document.session.EditorPanel;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Tab;
import javafx.scene.control.Tooltip;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.javafx.FontIcon;

/** A panel of a {@link DockArea}, wherever the user has put it. */
public final class DockedPanel {
    final String title;
    final PanelHome home;
    final Tab tab;
    /** Whether the Design layout leaves it out until it is used. */
    boolean optional;
    /** Whether it has been brought up in this tab, although the layout hides it. */
    boolean revealed;
    /** Whether it has left its room to other panels for a while, in the Design layout. */
    boolean aside;

    private final DockArea area;
    private final EditorPanel panel;
    private final BooleanProperty front = new SimpleBooleanProperty();
    private String label;
    private boolean onScreen;

    DockedPanel(DockArea area, String title, Ikon icon, EditorPanel panel, PanelHome home) {
        this.area = area;
        this.title = title;
        label = title;
        this.panel = panel;
        this.home = home;
        optional = home == PanelHome.BOTTOM;
        tab = new Tab(title);
        tab.setGraphic(new FontIcon(icon));
        tab.setClosable(false);
        tab.setUserData(this);
        tab.setTooltip(new Tooltip());
        tab.getTooltip().textProperty().bind(tab.textProperty());
    }

    public String title() {
        return title;
    }

    public EditorPanel panel() {
        return panel;
    }

    /** Whether it is the front panel of a dock that is not folded. */
    public ObservableValue<Boolean> front() {
        return front;
    }

    /** Marks a programmer's panel, which the Design layout leaves out until it is used. */
    public DockedPanel hideInDesign() {
        optional = true;
        area.arrange();
        return this;
    }

    /** Gives its tab a button that removes the panel, and then runs {@code closed}. */
    public DockedPanel makeClosable(Runnable closed) {
        tab.setClosable(true);
        tab.setOnCloseRequest(request -> {
            request.consume();
            remove();
            closed.run();
        });
        return this;
    }

    /** Shows another name than its title on its tab. */
    public DockedPanel labelled(String name) {
        label = name;
        tab.setText(name);
        return this;
    }

    /** Adds a word or a sign to the title on its tab. */
    public void setSuffix(String suffix) {
        tab.setText(suffix.isEmpty() ? label : label + " " + suffix);
    }

    /** Shows a number other than zero on its tab. */
    public void setCount(int count) {
        setSuffix(count == 0 ? "" : "(" + count + ")");
    }

    /** Brings it into sight in this tab, even if it is hidden or its dock is folded. */
    public void raise() {
        area.raise(this);
    }

    /** Raises it and gives it the focus. If the layout hid it, it no longer does. */
    public void show() {
        area.show(this);
    }

    /** Takes it out of the area, and closes it. */
    public void remove() {
        area.remove(this);
    }

    void setState(boolean inFront, boolean areaShown) {
        if (inFront) {
            // A panel joins the scene when it is first seen: styling the hidden ones would delay the first rows.
            tab.setContent(panel.node());
        }
        if (tab.getContent() != null) {
            panel.node().setVisible(inFront);
        }
        if (onScreen != (inFront && areaShown)) {
            onScreen = !onScreen;
            panel.setShown(onScreen);
        }
        front.set(inFront);
    }
}
