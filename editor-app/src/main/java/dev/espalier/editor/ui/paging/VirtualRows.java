package dev.espalier.editor.ui.paging;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;
import javafx.geometry.Orientation;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollBar;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;
import javafx.scene.shape.Rectangle;

/**
 * Draws the rows of a {@link RowScrollModel}, at a cost that follows the screen and not the list. JavaFX's own lists tie the
 * selection and an edit to an index into items that they may scan; here both belong to entities, and rows only paint.
 */
public final class VirtualRows<R extends Region> extends Region {
    public static final double ROW_HEIGHT = 24;

    /** The share of its track below which a scroll bar's thumb is hard to grab. */
    private static final double MIN_THUMB = 0.05;

    private final RowScrollModel scroll;
    private final Supplier<R> factory;
    private final ObjIntConsumer<R> painter;
    private final List<R> rows = new ArrayList<>();
    private final Pane sheet = new Pane();
    private final ScrollBar bar = new ScrollBar();
    private final Label placeholder = new Label();
    private final InlineEditor editor = new InlineEditor(this);
    private final Rectangle clip = new Rectangle();
    private final Rectangle sheetClip = new Rectangle();
    private boolean painting;

    /** The painter fills a row, new or reused, with what is at an index. */
    public VirtualRows(RowScrollModel scroll, Supplier<R> factory, ObjIntConsumer<R> painter) {
        this.scroll = scroll;
        this.factory = factory;
        this.painter = painter;
        getStyleClass().add("virtual-rows");
        placeholder.getStyleClass().add("rows-placeholder");
        placeholder.setWrapText(true);
        placeholder.setMouseTransparent(true);
        sheet.setManaged(false);
        bar.setOrientation(Orientation.VERTICAL);
        bar.setAccessibleText("Scroll the rows");
        bar.setVisible(false);
        getChildren().addAll(sheet, placeholder, bar, editor);
        setClip(clip);
        sheet.setClip(sheetClip);
        setFocusTraversable(true);
        setMinSize(0, 0);
        setPrefSize(240, 240);

        scroll.onChange(this::repaint);
        bar.valueProperty().addListener((property, before, value) -> {
            if (!painting) {
                scroll.moveTo(value.doubleValue());
            }
        });
        heightProperty().addListener((property, before, height) -> scroll.setHeight(getHeight() / ROW_HEIGHT));
        widthProperty().addListener(width -> repaint());
        sheet.addEventFilter(MouseEvent.MOUSE_PRESSED, press -> requestFocus());
        // A tab pane takes the focus on any press that reaches it.
        addEventHandler(MouseEvent.MOUSE_PRESSED, MouseEvent::consume);
        addEventHandler(
                ScrollEvent.SCROLL, wheel -> scroll.moveTo(scroll.top() - wheel.getDeltaY() / ROW_HEIGHT * 1.5));
    }

    /** What lies under the rows, without the scroll bar and the editor: the place for mouse handlers. */
    public Region sheet() {
        return sheet;
    }

    /** The text shown while there are no rows. */
    public Label placeholder() {
        return placeholder;
    }

    public InlineEditor editor() {
        return editor;
    }

    /** The position at a height, in rows; it may lie outside the list. */
    public double rowAt(double y) {
        return scroll.top() + y / ROW_HEIGHT;
    }

    public double topOf(int row) {
        return Math.round((row - scroll.top()) * ROW_HEIGHT);
    }

    public double rowWidth() {
        return getWidth() - (bar.isVisible() ? bar.prefWidth(-1) : 0);
    }

    public void repaint() {
        painting = true;
        bar.setVisible(scroll.maxTop() > 0);
        bar.setMax(scroll.maxTop());
        bar.setVisibleAmount(scroll.maxTop() * Math.max(MIN_THUMB, scroll.height() / Math.max(1, scroll.count())));
        bar.setBlockIncrement(scroll.height());
        bar.setValue(scroll.top());
        painting = false;
        placeholder.setVisible(scroll.count() == 0);
        sheetClip.setWidth(rowWidth());

        while (rows.size() < scroll.end() - scroll.first()) {
            R row = factory.get();
            row.getStyleClass().add("row");
            row.setManaged(false);
            rows.add(row);
            sheet.getChildren().add(row);
        }
        // A row keeps its node while it scrolls, so only the rows that enter are painted anew.
        for (int index = scroll.first(); index < scroll.first() + rows.size(); index++) {
            R row = rows.get(index % rows.size());
            row.setVisible(index < scroll.end());
            if (row.isVisible()) {
                row.resizeRelocate(0, topOf(index), rowWidth(), ROW_HEIGHT);
                painter.accept(row, index);
            }
        }
        editor.place();
        // A request made during a layout pass can stop short of the parent, and then hides the rows' own requests.
        if (isNeedsLayout()) {
            requestLayout();
        }
    }

    @Override
    protected void layoutChildren() {
        double barWidth = bar.prefWidth(-1);
        clip.setWidth(getWidth());
        clip.setHeight(getHeight());
        sheetClip.setWidth(rowWidth());
        sheetClip.setHeight(getHeight());
        sheet.resize(getWidth(), getHeight());
        bar.resizeRelocate(getWidth() - barWidth, 0, barWidth, getHeight());
        placeholder.resizeRelocate(0, 0, getWidth(), getHeight());
        rows.forEach(row -> row.resize(rowWidth(), ROW_HEIGHT));
        editor.place();
    }
}
