"""From a file or pasted text to a scene.

`files` reads raw sheets, which is slow; `preview` interprets one under the user's `choices`, which is quick.
`choices` and `selection` can be imported without loading polars.
"""
