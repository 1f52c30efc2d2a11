package dev.espalier.inspector.games;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.math.Rectangle;
import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.math.Vector3;
import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.Disposable;
import com.badlogic.gdx.utils.IntArray;
import com.badlogic.gdx.utils.IntMap;
import com.badlogic.gdx.utils.ObjectMap;
import java.util.Random;

/** What real components hold. */
public final class Messy {
    /** Stands for a texture or a physics body. */
    static final class Native implements Disposable {
        @Override
        public void dispose() {}

        @Override
        public String toString() {
            Console.HEARD.add("native code was called");
            return "native";
        }
    }

    public final Vector2 position = new Vector2(1, 2);
    public Vector3 velocity = new Vector3();
    public final Color tint = new Color(1, 1, 1, 1);
    public Rectangle bounds = new Rectangle(0, 0, 8, 8);
    public final Array<String> items = Array.with("sword");
    public IntArray keys = IntArray.with(3);
    public IntMap<String> slots = new IntMap<>();
    public ObjectMap<String, Integer> ammo = new ObjectMap<>();
    public Disposable texture = new Native();
    public Runnable onHit = () -> {};
    public Random dice = new Random(1);
    public Messy self = this;
    public float[] heights = new float[200_000];

    /** The game's other code holds the same vector. */
    private final transient Vector2 shared = position;

    @Override
    public String toString() {
        return shared + " " + tint + " " + items + " " + keys + " " + ammo + " " + (texture instanceof Native) + " "
                + heights.length;
    }
}
