package dev.espalier.editor.shell.docking;

/** What kind of panel one is, which gives it a dock in each {@link LayoutPreset} until the user moves it. */
public enum PanelHome {
    /** Lists what is in the world. */
    OUTLINE("left", "left"),
    /** Lists files or layers. */
    BROWSER("left", "browser"),
    /** Offers things to paint or place. */
    PALETTE("palette", "right"),
    CENTRE("centre", "centre"),
    /** Shows the fields of something. */
    INSPECTOR("right", "right"),
    /** A wide list. In the Design layout it is hidden until it is used. */
    BOTTOM("bottom", "bottom");

    private final String inDesign;
    private final String inDebug;

    PanelHome(String inDesign, String inDebug) {
        this.inDesign = inDesign;
        this.inDebug = inDebug;
    }

    String dockIn(LayoutPreset preset) {
        return preset == LayoutPreset.DESIGN ? inDesign : inDebug;
    }
}
