package dev.espalier.inspector.internal.gdx.maps;

import com.badlogic.gdx.graphics.Texture;

/** Textures that have a size and need no OpenGL. */
final class BlankTextures {
    private BlankTextures() {}

    static Texture of(int width, int height) {
        return new Texture() {
            @Override
            public int getWidth() {
                return width;
            }

            @Override
            public int getHeight() {
                return height;
            }
        };
    }
}
