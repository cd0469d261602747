"""What belongs to one chapter, or to running the course. Learners import `helpers`."""
