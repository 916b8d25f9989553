"""The data folder, users' files, the disk cache, digests of our code, and missing libraries."""
